"""`nms serve` alone and under load: `python benchmarks/serving.py`.

The problems are OpenStax's algebra exercises with other digits, so that no cache holds them. Memory is the proportional
set size of the server and its workers, which counts what they share once.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection
from itertools import islice
from statistics import median

import psutil

import nms
from nms.data.problem import Problem
from nms.data.sources import PUBLIC_SETS

SLOW = r"Find $\int \frac{\sqrt{\tan x}}{x^5+x+1}\,dx$."


def varied_exercises() -> Iterator[Problem]:
    """Without end. Exponents stay, and so do the keys, of which most are then wrong."""
    chance, problems = (
        random.Random(0),
        [each for each in PUBLIC_SETS["openstax-algebra"]().problems if each.part == "train"],
    )
    while True:
        problem = chance.choice(problems)
        text = re.sub(r"(?<!\^)(?<!\^\{)(?<!\[)[2-9]", lambda _: chance.choice("23456789"), problem.text)
        yield Problem("", text, problem.answer)


def megabytes(process: psutil.Process) -> int:
    total = 0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            total += each.memory_full_info().pss
    return total >> 20


def asked(address: str, text: str) -> bool:
    """Whether the server replied without an error."""
    with suppress(OSError), closing(HTTPConnection(address, timeout=120)) as connection:
        connection.request("POST", "/api/solve", json.dumps({"text": text}), {"Content-Type": "application/json"})
        return (reply := connection.getresponse()).status == 200 and not json.load(reply)["error"]
    return False


def seconds(call: Callable[[str], object], text: str) -> float:
    start = time.perf_counter()
    call(text)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--requests", type=int, default=10_000)
    parser.add_argument("--clients", type=int, default=16)
    options, texts = parser.parse_args(), (each.text for each in varied_exercises())
    command = [sys.executable, "-c", "from nms.cli import main; main()", "serve", "--port", "0"]
    with (
        psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        ThreadPoolExecutor(options.clients) as clients,
    ):
        try:
            ask = partial(asked, re.findall(r"//([\d.]+:\d+)", server.stdout.readline())[0])
            solve = nms.load("ready").solve
            pairs = [(seconds(solve, text), seconds(ask, text)) for text in islice(texts, 320)][20:]
            call, reply = (median(each) for each in zip(*pairs, strict=True))
            print(f"Alone, the median reply takes {reply / call:.2f} times the Python call's {1000 * call:.0f} ms.")

            slow, beside = clients.submit(seconds, ask, SLOW), []
            while not slow.done():
                beside.append(seconds(ask, next(texts)))
            ratio = median(beside) / reply
            print(f"During a problem of {slow.result():.1f} s, {len(beside)} others took {ratio:.2f} times as long.")

            for tenth in range(1, 11):
                errors = list(clients.map(ask, islice(texts, options.requests // 10))).count(False)
                print(
                    f"{tenth * options.requests // 10:,} requests: {errors} errors, {megabytes(server)} MB", flush=True
                )
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
