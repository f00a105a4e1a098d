"""A second checker for proofs of Al-Hawalees, which shares no code with Makool.

    python scripts/check_proof.py small.proof                 # every line
    python scripts/check_proof.py large.proof --lines 100000  # that many lines against random replies

It has its own rules, which put no cap on the length of a relay, and needs nothing but Python.
"""

from __future__ import annotations

import argparse
import json
import mmap
import random
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

SOUTH, NORTH = 0, 1
# How far the check has come with a record.
UNSEEN, ON_LINE, DONE = 0, 1, 2

Ring = tuple[int, ...]


class Flaw(Exception):
    """Why a file proves nothing."""


class Position(NamedTuple):
    own: Ring
    other: Ring
    mover: int

    def __str__(self) -> str:
        south, north = (self.own, self.other) if self.mover == SOUTH else (self.other, self.own)
        return "-".join([*map(str, south + north), "SN"[self.mover]])


@lru_cache(maxsize=1 << 20)
def sow(ring: Ring, first: int) -> tuple[Ring, int, int] | None:
    """The ring after a move, the hole of its last seed, and its lifts. None if the relay is endless.

    A lift can be undone in only one way, so an endless relay always comes back to its start.
    """
    seeds, hole, lifts = list(ring), first, 0
    while True:
        lifts += 1
        hand, seeds[hole] = seeds[hole], 0
        for _ in range(hand):
            hole = (hole + 1) % len(seeds)
            seeds[hole] += 1
        if seeds[hole] == 1:
            return tuple(seeds), hole, lifts
        if hole == first and tuple(seeds) == ring:
            return None


@dataclass(frozen=True)
class Rules:
    columns: int = 7
    seeds: int = 2
    any_hole: bool = False
    outer_opening: bool = False

    @staticmethod
    def named(spec: str) -> Rules:
        name, _, written = spec.partition(":")
        options = dict(option.split("=") for option in written.split(",") if option)
        rules = Rules(
            int(options.pop("columns", 7)),
            int(options.pop("seeds", 2)),
            {"traditional": False, "paper": True}[options.pop("rules", "traditional")],
            {"any": False, "outer": True}[options.pop("opening", "any")],
        )
        if name != "hawalees" or options:
            raise Flaw(f"this checker does not know the rules {spec}")
        return rules

    def position(self, text: str) -> Position:
        *counts, side = text.split("-")
        holes = 2 * self.columns
        if len(counts) != 2 * holes:
            raise Flaw(f"{text} is no position on {self.columns} columns")
        south, north = tuple(map(int, counts[:holes])), tuple(map(int, counts[holes:]))
        return {"S": Position(south, north, SOUTH), "N": Position(north, south, NORTH)}[side]

    def start(self) -> Position:
        ring = (self.seeds,) * (2 * self.columns)
        return Position(ring, ring, SOUTH)

    @cached_property
    def first_turns(self) -> set[Position]:
        """The positions in which the mover has not moved yet."""
        start = self.start()
        return {start, *(self.play(start, hole) for hole in self.playable(start))}

    def moves(self, position: Position) -> list[int]:
        """The holes that may be played, in order. There are none once the game is over."""
        holes = self.playable(position)
        if self.outer_opening and position in self.first_turns:
            return [hole for hole in holes if hole < self.columns]
        return holes

    def playable(self, position: Position) -> list[int]:
        own = position.own
        if not any(position.other):
            return []
        if self.any_hole:
            return [hole for hole, seeds in enumerate(own) if seeds]
        heaps = [hole for hole, seeds in enumerate(own) if seeds > 1]
        return heaps or [hole for hole, seeds in enumerate(own) if seeds and not own[(hole + 1) % len(own)]]

    def play(self, position: Position, first: int) -> Position:
        sown = sow(position.own, first)
        if sown is None:
            # An endless relay loses all of the mover's seeds.
            return Position(position.other, (0,) * len(position.own), 1 - position.mover)
        (own, last, _), other = sown, list(position.other)
        facing = 3 * self.columns - 1 - last
        if last >= self.columns and other[facing]:
            other[facing] = other[last - self.columns] = 0
        return Position(tuple(other), own, 1 - position.mover)

    @staticmethod
    def winner(finished: Position) -> int:
        return 1 - finished.mover if any(finished.other) else finished.mover


class Proof:
    """A proof's file: two lines of header, and sorted records of a position's code and a move's place."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            if file.readline(100) != b"makool-proof 1\n":
                raise Flaw("it is not a proof of format 1")
            header = json.loads(file.readline(10_000))
            self.start = file.tell()
            self.bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self.game: str = header["game"]
        self.rules = Rules.named(self.game)
        self.root = self.rules.position(header["position"])
        self.result: str = header["result"]
        self.records: int = header["records"]
        self.code_bytes: int = header["code_bytes"]
        self.longest_relay = 0
        if header["extent"] != "whole":
            raise Flaw("it is not a whole proof")
        if len(self.bytes) != self.start + self.records * (self.code_bytes + 1):
            raise Flaw("it is cut off or padded")

    def __getitem__(self, number: int) -> bytes:
        """The code in a record."""
        start = self.start + number * (self.code_bytes + 1)
        return self.bytes[start : start + self.code_bytes]

    def find(self, position: Position) -> int:
        """The number of a position's record."""
        bits = str(position.mover) + "".join(["0" * seeds + "1" for seeds in position.own + position.other])
        bits = bits.ljust(8 * self.code_bytes, "0")
        code = int(bits, 2).to_bytes((len(bits) + 7) // 8, "big")
        number = bisect_left(self, code, 0, self.records)
        if number == self.records or self[number] != code:
            raise Flaw(f"it has no move for {position}")
        return number

    def follow(self, position: Position, number: int) -> Position:
        """Plays the move in the position's record, which has that number."""
        moves = self.rules.moves(position)
        place = self.bytes[self.start + number * (self.code_bytes + 1) + self.code_bytes]
        if place >= len(moves):
            raise Flaw(f"its move is not legal in {position}")
        return self.play(position, moves[place])

    def play(self, position: Position, hole: int) -> Position:
        """Plays a move, and keeps count of the longest relay that ends."""
        if sown := sow(position.own, hole):
            self.longest_relay = max(self.longest_relay, sown[2])
        return self.rules.play(position, hole)

    def provers(self) -> list[int]:
        return {"first": [SOUTH], "second": [NORTH], "draw": [SOUTH, NORTH]}[self.result]

    def is_won(self, position: Position, prover: int) -> bool:
        """Whether the game is over. It must not be lost."""
        if self.rules.moves(position):
            return False
        if self.rules.winner(position) != prover:
            raise Flaw(f"a line is lost in {position}")
        return True

    def turns(self, position: Position, prover: int) -> list[Position]:
        """The prover's next turns: this position, or else those after each of the defender's moves."""
        if self.is_won(position, prover):
            return []
        if position.mover == prover:
            return [position]
        replies = [self.play(position, hole) for hole in self.rules.moves(position)]
        return [reply for reply in replies if not self.is_won(reply, prover)]

    def check_return(self, position: Position) -> None:
        if self.result != "draw":
            raise Flaw(f"a line returns to {position}")


def check_all(proof: Proof, prover: int) -> int:
    """Plays every line, and counts the prover's positions. It takes a byte of memory for each."""
    states = bytearray(proof.records)
    line: list[int] = []
    waiting = [proof.turns(proof.root, prover)]
    while line or waiting[-1]:
        if not waiting[-1]:
            waiting.pop()
            states[line.pop()] = DONE
            continue
        position = waiting[-1].pop()
        number = proof.find(position)
        if states[number] == ON_LINE:
            proof.check_return(position)
        elif states[number] == UNSEEN:
            states[number] = ON_LINE
            line.append(number)
            waiting.append(proof.turns(proof.follow(position, number), prover))
    return states.count(DONE)


def check_line(proof: Proof, prover: int, chance: random.Random) -> None:
    """Plays one line, with replies drawn by chance."""
    position, seen = proof.root, set()
    while turns := proof.turns(position, prover):
        turn = chance.choice(turns)
        if turn in seen:
            return proof.check_return(turn)
        seen.add(turn)
        position = proof.follow(turn, proof.find(turn))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("proof", type=Path)
    parser.add_argument("--game", help="refuse the proof unless it is about the start of this game")
    parser.add_argument("--position", help="or unless it is about this position")
    parser.add_argument("--lines", type=int, help="play this many random lines of each strategy, not all")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.lines is not None and arguments.lines < 1:
        parser.error("--lines must be at least 1")
    try:
        proof = Proof(arguments.proof)
        if arguments.game and Rules.named(arguments.game) != proof.rules:
            raise Flaw(f"it is about {proof.game}, not {arguments.game}")
        if arguments.game or arguments.position:
            wanted = proof.rules.position(arguments.position) if arguments.position else proof.rules.start()
            if wanted != proof.root:
                raise Flaw(f"it is about the position {proof.root}, not {wanted}")
        if arguments.lines:
            chance = random.Random(arguments.seed)
            for prover in proof.provers() * arguments.lines:
                check_line(proof, prover, chance)
            work = f"{arguments.lines:,} random lines"
        else:
            work = f"{sum(check_all(proof, prover) for prover in proof.provers()):,} positions"
    except (Flaw, OSError) as flaw:
        raise SystemExit(f"error: {arguments.proof} is not accepted: {flaw}") from None
    except (KeyError, TypeError, ValueError):
        raise SystemExit(
            f"error: {arguments.proof} is not accepted: its header is cut off or damaged"
        ) from None
    print(f"Accepted: the result {proof.result} in {proof.game} from {proof.root}, by {work}")
    print(f"The longest relay that ends has {proof.longest_relay:,} lifts.")


if __name__ == "__main__":
    main()
