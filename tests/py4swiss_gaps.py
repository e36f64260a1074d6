"""Pairs Swiss rounds with py4swiss's Dutch engine, for a test to compare ours with.

Each line of input is a round to pair, with the rounds planned and those played. Players are numbered from 0:

    {"rounds": 5, "players": 3, "history": [[[0, 1, "1-0"], [2, null, "bye"]]]}

Each line of output is the sum of the pairs' differences in points, or null if py4swiss finds no pairing.
"""

import json
import sys

from py4swiss.engines import DutchEngine
from py4swiss.engines.common import PairingError
from py4swiss.trf import ParsedTrf
from py4swiss.trf.codes import PlayerCode
from py4swiss.trf.results import RoundResult
from py4swiss.trf.sections import PlayerSection, XSection

# In FIDE's report format: each side's result, and what a result is worth in tenths of a point.
RESULTS = {"1-0": "10", "1/2": "==", "0-1": "01"}
TENTHS = {"1": 10, "=": 5, "0": 0, "U": 10}


def summed_gaps(rounds, players, history):
    # py4swiss numbers players from 1, and the opponent in a bye is 0.
    results = {number: [] for number in range(1, players + 1)}
    for pairings in history:
        for first, second, outcome in pairings:
            if outcome == "bye":
                results[first + 1].append(RoundResult(id=0, color="-", result="U"))
            else:
                results[first + 1].append(RoundResult(id=second + 1, color="w", result=RESULTS[outcome][0]))
                results[second + 1].append(RoundResult(id=first + 1, color="b", result=RESULTS[outcome][1]))
    tenths = {number: sum(TENTHS[each.result.value] for each in own) for number, own in results.items()}
    sections = [
        PlayerSection(
            code=PlayerCode.PLAYER, starting_number=number, rank=number, points_times_ten=tenths[number], results=own
        )
        for number, own in results.items()
    ]
    report = ParsedTrf(player_sections=sections, x_section=XSection(number_of_rounds=rounds))
    try:
        pairs = DutchEngine.generate_pairings(report)
    except PairingError:
        return None
    return sum(abs(tenths[pair.white] - tenths[pair.black]) for pair in pairs if pair.black) / 10


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(summed_gaps(**json.loads(line))), flush=True)
