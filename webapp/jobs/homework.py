"""The tasks of a piece of homework, from a study, a stage of the course or a theme."""

from heapq import nsmallest
from random import Random

from webapp.clubs.homework import Task
from webapp.course.lessons import stages
from webapp.jobs.practice import problems_in
from webapp.problems.catalogue import problems_of
from webapp.records.flat import Place
from webapp.records.record import Record

_SPREAD = 150  # Of ratings, so that setting a theme again gives other problems.


def of_study(stored: bytes, practice_id: str) -> list[Task]:
    listed = problems_in(stored)
    return [
        *{
            key: Task(key, f"/p/{practice_id}?key={key}", item.place.up_to(0))
            for key, _, item in listed
        }.values()
    ]


def of_stage(name: str) -> list[Task]:
    tasks = []
    for number, lesson in enumerate(stages()[name].lessons, 1):
        place = (
            None
            if lesson.goal == "stars"
            else Place.of(Record(lesson.variant, lesson.start), lesson.past.split())
        )
        tasks.append(Task(lesson.key, f"/learn/{name}?item={number}", place))
    return tasks


def of_theme(game: str, theme: str, count: int, rating: int) -> list[Task]:
    """Near a rating, the easiest first."""
    random = Random()
    among = problems_of(game, theme).values()
    chosen = nsmallest(
        count, among, lambda each: abs(each.rating - rating) + _SPREAD * random.random()
    )
    page = f"/practice/rated?game={game}&theme={theme}"
    return [
        Task(each.key, f"{page}&problem={each.key}", each.place)
        for each in sorted(chosen, key=lambda each: each.rating)
    ]
