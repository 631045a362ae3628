"""What is running now: rooms, timers, the lobby and the computer's seat."""
