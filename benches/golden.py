#!/usr/bin/env python3
"""Times `calagent golden --replay` against promptfoo, on the same 1,000 saved replies.

    npm install --prefix target/promptfoo promptfoo@0.126.0
    benches/golden.py target/release/calagent target/promptfoo/node_modules/.bin/promptfoo

The recorded cases are repeated to make 1,000. calagent carries each reply out on a calendar and judges the result.
promptfoo has the lighter job: it checks that the reply is JSON and names the expected action.
"""
import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
import tomllib
from pathlib import Path

COUNT = 1000
QUIET = {f"PROMPTFOO_DISABLE_{name}": "1" for name in ("TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION")}


def read_cases(folder: Path) -> list[dict]:
    cases = []
    for path in sorted(folder.glob("*.toml")):
        defaults = tomllib.loads(path.read_text())
        for own in defaults.pop("case").values():
            cases.append({**defaults, **({"calendar": []} if "calendar_file" in own else {}), **own})
    return cases


def promptfoo_test(case: dict, result: dict) -> dict:
    replies = [text for stage, text in result["turns"][0]["stages"] if stage == "reply" and isinstance(text, str)]
    checks = [{"type": "is-json"}]
    if (action := case["expect"].get("action", "none")) != "none":
        checks.append({"type": "contains", "value": action})
    return {"vars": {"command": case["command"]}, "providerOutput": replies[-1] if replies else "{}", "assert": checks}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("calagent", type=Path)
    parser.add_argument("promptfoo", type=Path)
    parser.add_argument("--cases", type=Path, default=Path(__file__).parent.parent / "golden")
    parser.add_argument("--model", default="smollm2:1.7b")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        shutil.copytree(options.cases, work / "cases", ignore=shutil.ignore_patterns("*.toml", "baseline*"))
        cases = [{**case, "id": str(n)} for n, case in zip(range(COUNT), itertools.cycle(read_cases(options.cases)))]
        (work / "cases/all.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
        environment = {**os.environ, **QUIET, "PROMPTFOO_CONFIG_DIR": str(work / "promptfoo"), "CALAGENT_HOME": temporary}

        def timed(command: list) -> tuple[float, str]:
            started = time.perf_counter()
            done = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True)
            # Each has a status of its own for cases that fail.
            if done.returncode not in (0, 5, 100):
                raise SystemExit(done.stdout + done.stderr)
            return time.perf_counter() - started, done.stdout

        ours = [options.calagent.absolute(), "golden", "cases", "--replay", "--model", options.model, "--json"]
        results = json.loads(timed(ours)[1])["runs"][0]["cases"]
        tests = [promptfoo_test(case, result) for case, result in zip(cases, results, strict=True)]
        (work / "config.json").write_text(json.dumps({"prompts": ["{{command}}"], "providers": ["echo"], "tests": tests}))
        theirs = [options.promptfoo.absolute(), "eval", "-c", "config.json", "-o", "results.json"]
        theirs += ["--no-write", "--no-table", "--no-cache", "--no-progress-bar"]
        timed(theirs)
        stats = json.loads((work / "results.json").read_text())["results"]["stats"]
        if stats["successes"] + stats["failures"] != COUNT:
            raise SystemExit(f"promptfoo did not score every case: {stats}")

        rounds = [(timed(ours)[0], timed(theirs)[0]) for _ in range(options.rounds)]
        calagent, promptfoo = (statistics.median(times) for times in zip(*rounds))
        print(f"{COUNT} cases, median of {options.rounds}: calagent {calagent:.3f} s, promptfoo {promptfoo:.2f} s, "
              f"{promptfoo / calagent:.0f}x")


if __name__ == "__main__":
    main()
