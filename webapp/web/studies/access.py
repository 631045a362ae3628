"""Finds, makes and changes a study for the present visitor."""

from webapp.store.packed import PackedBook
from webapp.store.studies import MOST_STUDIES, Heading
from webapp.text import msg
from webapp.web.http.errors import HttpError
from webapp.web.http.visitors import known_visitor, spend_storage, visitor
from webapp.web.services import now, store

_LEAST_COST = 10_000  # Bytes, so that tiny studies are limited too.
NO_STUDY = msg("There is no such study. Its owner may have deleted it.")


def require_study(study_id: str) -> tuple[Heading, bytes]:
    if not (study_id.isalnum() and (found := store().studies.load(study_id))):
        raise HttpError(404, "not_found", NO_STUDY)
    return found


def require_own_study(study_id: str) -> tuple[Heading, bytes]:
    heading, stored = require_study(study_id)
    if heading.owner != known_visitor():
        raise HttpError(403, "forbidden", msg("Only its owner can change a study."))
    return heading, stored


def create(book: PackedBook) -> Heading:
    spend_storage(max(len(book.book), _LEAST_COST))
    if not (heading := store().studies.create(visitor(), book, now())):
        said = msg("You may keep up to {most} studies. Delete one first.", most=MOST_STUDIES)
        raise HttpError(409, "too_many_studies", said)
    return heading


def replace(study_id: str, revision: int, book: PackedBook) -> int:
    """Return the new revision. A save that is sent twice is no conflict."""
    heading, stored = require_own_study(study_id)
    if book.book == stored:
        return heading.revision
    spend_storage(len(book.book) - len(stored))
    if not store().studies.replace(study_id, revision, book, now()):
        raise HttpError(409, "conflict", msg("This study was changed in another tab or window."))
    return revision + 1


def require_practised_study(practice_id: str) -> tuple[Heading, bytes]:
    study_id = store().studies.id_for_practice(practice_id) if practice_id.isalnum() else None
    return require_study(study_id or "")
