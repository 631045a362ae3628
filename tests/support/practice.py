import json
import re

from webapp.checker import check


def problems_on(visitor, path):
    return json.loads(re.search(r'id="problems">(.*?)</script>', visitor.get(path).text)[1])


def ask(visitor, question, problem_set, problem, moves=""):
    asked = {"set": problem_set, "key": problem["key"], "moves": moves.split()}
    return visitor.post(f"/practice/{question}", asked).json


def solve_mate_in_one(visitor, index):
    problem = problems_on(visitor, "/practice/mate-1")[index]
    return ask(visitor, "attempt", "mate-1", problem, check(problem["start"])[0].winning_moves[0])
