"""Runs Optuna studies for benchmark.ts, which sends each task and plays each case, one line of JSON at a time."""

import json
import random
import statistics
import sys
import warnings

import optuna


def ask(message):
    print(json.dumps(message), flush=True)
    return json.loads(sys.stdin.readline())


def suggest(trial, name, param):
    if param["kind"] == "real":
        return trial.suggest_float(name, param["min"], param["max"], log=param.get("log", False))
    if param["kind"] == "integer":
        return trial.suggest_int(name, param["min"], param["max"], log=param.get("log", False))
    return trial.suggest_categorical(name, param.get("values", [False, True]))


def tune(task):
    """Returns the best parameters among the trials that played every case."""
    study = optuna.create_study(
        direction="maximize",
        sampler=optuna.samplers.TPESampler(seed=task["repeat"]),
        pruner=optuna.pruners.WilcoxonPruner(p_threshold=0.1),
    )
    study.enqueue_trial({name: param["default"] for name, param in task["params"].items()})
    order = random.Random(task["repeat"])
    seeds, left = task["seeds"], task["evaluations"]
    best_params, best_scores, best_mean = None, None, float("-inf")
    while left > 0:
        trial = study.ask()
        params = {name: suggest(trial, name, param) for name, param in task["params"].items()}
        scores = {}
        for case in order.sample(range(len(seeds)), len(seeds)):
            scores[case] = ask({"params": params, "seed": seeds[case]})
            left -= 1
            trial.report(scores[case], case)
            if left == 0 or trial.should_prune():
                break
        mean = statistics.fmean(scores.values())
        if len(scores) < len(seeds):
            # The plain mean of a few cases would tell TPE more about those cases than about the trial.
            mean = best_mean - abs(mean - statistics.fmean(best_scores[case] for case in scores))
        elif mean > best_mean:
            best_params, best_scores, best_mean = params, scores, mean
        study.tell(trial, mean)
    return best_params


warnings.simplefilter("ignore")
optuna.logging.set_verbosity(optuna.logging.ERROR)
while line := sys.stdin.readline():
    print(json.dumps({"params": tune(json.loads(line))}), flush=True)
