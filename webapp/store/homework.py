"""Clubs' homework, and the pupils' work on it."""

from contextlib import suppress
from typing import NamedTuple

import msgspec
from sqlalchemy import delete, func, insert, select

from webapp.clubs.homework import AttemptResult, Homework, Work
from webapp.clubs.members import MOST_HOMEWORK
from webapp.store.clubs import ClubStore, require_below_limit
from webapp.store.errors import Conflict
from webapp.store.ids import new_id
from webapp.store.tables import homework, members, work
from webapp.text import Refusal, msg

_decode = msgspec.json.Decoder(Homework).decode
_decode_work = msgspec.json.Decoder(Work).decode


class StoredHomework(NamedTuple):
    id: str
    club_id: str
    homework: Homework


class HomeworkStore:
    def __init__(self, clubs: ClubStore) -> None:
        self._clubs = clubs
        self._database = clubs.database

    def create(self, club_id: str, made: Homework, now: int) -> str:
        row = {"id": new_id(), "club_id": club_id, "label": made.problem_set}
        with self._clubs.changing(club_id, "club") as connection:
            said = msg("A club keeps up to {most} pieces of homework.", most=MOST_HOMEWORK)
            require_below_limit(connection, homework, club_id, MOST_HOMEWORK, said)
            body = msgspec.json.encode(made).decode()
            connection.execute(insert(homework), row | {"created": now, "body": body})
        return row["id"]

    def listed(self, **where: str) -> list[StoredHomework]:
        """The newest first."""
        query = select(homework).filter_by(**where).order_by(homework.c.created.desc())
        with self._database.reading() as connection:
            return [
                StoredHomework(row.id, row.club_id, _decode(row.body))
                for row in connection.execute(query)
            ]

    def delete(self, found: StoredHomework) -> None:
        with self._clubs.changing(found.club_id, "club") as connection:
            connection.execute(delete(work).filter_by(homework_id=found.id))
            connection.execute(delete(homework).filter_by(id=found.id))

    def works(self, **where: str) -> dict[tuple[str, str], Work]:
        """By member and task."""
        with self._database.reading() as connection:
            rows = connection.execute(select(work).filter_by(**where))
            return {(row.member_id, row.task): _decode_work(row.body) for row in rows}

    def solved_by(self, member_id: str) -> dict[str, int]:
        """How many tasks, by homework."""
        counts = select(work.c.homework_id, func.count()).filter_by(
            member_id=member_id, is_solved=1
        )
        with self._database.reading() as connection:
            return {
                row[0]: row[1] for row in connection.execute(counts.group_by(work.c.homework_id))
            }

    def note(
        self, visitor: str, problem_set: str, task: str, step: AttemptResult, moves: list[str]
    ) -> None:
        """In all of a pupil's homework that has the task."""
        theirs = select(homework, members.c.id.label("member_id")).join(
            members, members.c.club_id == homework.c.club_id
        )
        is_theirs = (
            members.c.visitor == visitor,
            members.c.role == "pupil",
            homework.c.label == problem_set,
        )
        with self._database.reading() as connection:
            solved = select(work).filter_by(
                homework_id=homework.c.id, member_id=members.c.id, task=task, is_solved=1
            )
            rows = connection.execute(theirs.where(*is_theirs, ~solved.exists())).all()
        for row in rows:
            if any(each.key == task for each in _decode(row.body).tasks):
                key = {"homework_id": row.id, "member_id": row.member_id, "task": task}
                # The member or the homework may have just been removed.
                with (
                    suppress(Conflict, Refusal),
                    self._clubs.changing(row.club_id, "homework") as connection,
                ):
                    body = connection.scalar(delete(work).filter_by(**key).returning(work.c.body))
                    done = (_decode_work(body) if body else Work()).after(step, moves)
                    values = {
                        "is_solved": int(done.solved),
                        "body": msgspec.json.encode(done).decode(),
                    }
                    connection.execute(insert(work), key | values)
