from webapp.workers.scheduler import SLICE, Owner, Scheduler, Ticket

GREEDY, CLASSMATE, STRANGER = Owner("a", "1"), Owner("a", "2"), Owner("b", "3")


def queued(scheduler, *owners):
    tickets = [Ticket(owner) for owner in owners]
    scheduler.waiting += tickets
    return tickets


def started(scheduler, now):
    ticket = scheduler.start_next()
    ticket.started = now
    return ticket


def test_turns_go_by_address_and_then_by_visitor():
    scheduler = Scheduler(1)
    queued(scheduler, GREEDY, GREEDY, CLASSMATE, STRANGER)
    order = []
    for now in range(1, 5):
        order.append(scheduler.start_next().owner)
        scheduler.charge(2 * now)
        scheduler.running.clear()
    assert order == [GREEDY, STRANGER, CLASSMATE, GREEDY]


def test_a_search_is_shortened_only_for_a_queue_and_more_for_a_longer_one():
    for waiting, age, is_asked in (
        (0, 99, False),
        (1, 0.2, False),
        (1, SLICE, True),
        (9, 0.2, True),
    ):
        scheduler = Scheduler(1)
        queued(scheduler, GREEDY, *[STRANGER] * waiting)
        ticket = started(scheduler, 0)
        assert scheduler.ask_to_finish(age) == [ticket] * is_asked


def test_a_crowd_that_comes_at_once_is_served_in_about_one_slice():
    scheduler, now = Scheduler(1, least_share=0.01), 0
    queued(scheduler, *[STRANGER] * 30)
    while len(scheduler.waiting) > 1:
        started(scheduler, now)
        while not scheduler.ask_to_finish(now):
            now += 0.001
        scheduler.running.clear()
    assert SLICE / 2 < now < 1.2 * SLICE


def test_long_jobs_never_keep_the_spare_worker_from_a_short_one():
    scheduler = Scheduler(1)
    _, second, short = queued(scheduler, GREEDY, GREEDY, GREEDY)
    for now in (0, 10):
        started(scheduler, now)
        assert (scheduler.start_next(), scheduler.to_interrupt()) == (None, None)
        scheduler.ask_to_finish(now + 1)
        scheduler.mark_long_jobs(now + 2)
    assert scheduler.to_interrupt() is second
    scheduler.waiting.insert(0, scheduler.running.pop())
    assert scheduler.start_next() is short


def test_a_full_queue_refuses_whoever_has_most_in_it():
    scheduler = Scheduler(1)
    tickets = queued(scheduler, GREEDY, GREEDY, CLASSMATE, STRANGER)
    assert scheduler.to_refuse() is tickets[1]


def test_a_long_job_displaces_one_of_an_owner_who_has_several():
    scheduler = Scheduler(2)
    scheduler.running = [Ticket(GREEDY, is_long=True) for _ in range(3)]
    scheduler.waiting = [Ticket(owner, is_long=True) for owner in (GREEDY, STRANGER)]
    assert scheduler.to_interrupt() is scheduler.running.pop()
    assert scheduler.start_next().owner == STRANGER
    assert scheduler.to_interrupt() is None
    queued(scheduler, CLASSMATE)
    assert scheduler.to_interrupt().owner == GREEDY


def test_fresh_cookies_do_not_pass_a_light_user():
    scheduler = Scheduler(1)
    scheduler.running = [Ticket(CLASSMATE)]
    scheduler.charge(0.05)
    scheduler.running.clear()
    queued(scheduler, *[Owner("a", f"fresh {n}") for n in range(9)], CLASSMATE)
    assert scheduler.start_next().owner == CLASSMATE
