"""The one-move capture puzzle (Nowcoder's 下象棋)."""

from webapp.games.capture.puzzle import playchess

__all__ = ["playchess"]
