import gc
import os
import signal
import subprocess
import sys
from copy import deepcopy
from dataclasses import replace

import numpy as np
import psutil
import pytest

from duocade_engine.match import registry
from duocade_kit import BadInput
from support.authors import write_game
from support.command import command

gymnasium = pytest.importorskip("gymnasium", reason="the extra `gym` is not installed")

from gymnasium.utils.env_checker import data_equivalence  # noqa: E402
from gymnasium.vector import AutoresetMode  # noqa: E402

from duocade_gym import register, vector  # noqa: E402
from duocade_gym.worker import Worker, WorkerError  # noqa: E402

INVADERS = "Duocade/SpaceInvaders-v0"
# Its episodes have different lengths, so that in most steps only some of them end.
UNEVEN = {"init": "self.length = setup.random.between(5, 30)", "length": "self.length"}


@pytest.fixture
def workers():
    """Return a function that lists the processes that this test has started."""
    before = set(psutil.Process().children())
    yield lambda: [each for each in psutil.Process().children() if each not in before]
    gymnasium.registry.pop("Duocade/Tally-v0", None)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_gives_the_steps_of_gymnasiums_own_in_any_number_of_processes(mode, tmp_path, workers):
    name = register(write_game(tmp_path, label="rules.score", step="print('hi')", **UNEVEN))
    settings = {"repeat_action_probability": 0.3, "max_seconds": 0.4, "max_episode_steps": 5}
    sync = gymnasium.make_vec(name, 5, "sync", {"autoreset_mode": mode}, **settings)
    ours = [
        gymnasium.make_vec(name, 5, autoreset_mode=mode, processes=n, **settings) for n in (1, 2)
    ]

    def same(do):
        expected = do(sync)
        for each in ours:
            assert data_equivalence(do(each), expected, exact=True)
        return expected

    same(lambda envs: (envs.observation_space, envs.action_space, envs.metadata["autoreset_mode"]))
    same(lambda envs: envs.reset(seed=3))
    ends = np.zeros(2, int)
    for actions in np.random.default_rng(1).integers(2, size=(40, 5)):
        _, _, over, out_of_time, _ = same(lambda envs, actions=actions: envs.step(actions))
        ends += over.sum(), out_of_time.sum()
        if mode is AutoresetMode.DISABLED and (mask := over | out_of_time).any():
            same(lambda envs, mask=mask: envs.reset(options={"reset_mask": mask}))
    assert ends.min() > 2
    same(lambda envs: envs.reset(seed=[9, None, 7, None, 5], options={"level": 2}))
    same(lambda envs: envs.set_attr("label", [*"abcde"]) or envs.get_attr("label"))
    same(lambda envs: (envs.call("get_action_meanings"), envs.np_random_seed))
    assert len(workers()) == 1
    for each in ours:
        each.close()
    assert workers() == []


def test_by_default_it_has_a_process_for_each_core_but_none_for_a_few(monkeypatch, workers):
    monkeypatch.setattr(vector, "usable_cores", lambda: 2)
    few = gymnasium.make_vec(INVADERS, 7, render_mode="rgb_array")
    assert workers() == []
    many = gymnasium.make_vec(INVADERS, 16, render_mode="rgb_array")
    assert len(workers()) == 1
    first = many.reset(seed=1)[0]
    kept = first.copy()
    few.reset(seed=10)
    for _ in range(80):
        seen, expected = many.step(np.arange(16) % 6), few.step(np.arange(9, 16) % 6)
    assert np.array_equal(seen[0][9:], expected[0]) and np.array_equal(first, kept)
    assert np.array_equal(many.render()[9:], few.render())
    del many
    gc.collect()
    assert workers() == []


def test_a_copy_keeps_the_episodes_of_every_process():
    envs = gymnasium.make_vec(INVADERS, 3, processes=2, repeat_action_probability=0.3)
    envs.reset(seed=1)
    envs.step([1, 2, 3])
    copy = deepcopy(envs)
    for actions in np.random.default_rng(1).integers(6, size=(20, 3)):
        assert data_equivalence(copy.step(actions), envs.step(actions), exact=True)
    copy.close()
    envs.close()


def test_every_process_records_its_episodes_and_close_writes_the_unfinished(tmp_path):
    envs = gymnasium.make_vec(INVADERS, 3, processes=2, record=tmp_path, max_seconds=0.2)
    envs.reset(seed=1)
    infos = [envs.step([1, 2, 3])[-1] for _ in range(5)]
    assert set(infos[2]["bag"]) == set(map(str, tmp_path.iterdir()))
    envs.close()
    verified = command("verify", tmp_path, "--json")
    assert (verified.status, len(verified.out.splitlines())) == (0, 6)
    with pytest.raises(gymnasium.error.ClosedEnvironmentError):
        envs.reset()


def test_an_error_in_any_process_is_raised_and_a_reset_goes_on(tmp_path, monkeypatch, workers):
    fatal = tmp_path / "fatal"
    ends = f"os.getpid() != {os.getpid()} and os.path.exists('{fatal}') and os._exit(3)"
    name = register(write_game(tmp_path, step=f"1 // (1 - self.score); {ends}"))
    envs = gymnasium.make_vec(name, 2, processes=2)
    envs.reset(seed=1)
    with pytest.raises(ZeroDivisionError) as raised:
        envs.step([0, 1])
    assert "tally.py" in str(raised.value.__cause__)
    with pytest.raises(ValueError, match="from 0 to 1, not 5"):
        envs.step([5, 0])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Worker, "receive", lambda _: signal.default_int_handler(2, None))
        envs.reset(seed=1)
    assert envs.reset(seed=7)[1]["seed"].tolist() == [7, 8]
    fatal.touch()
    with pytest.raises(WorkerError, match="ended, with status 3"):
        envs.step([0, 0])
    envs.close()
    assert workers() == []


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"obs_type": "pixel"}, "did you mean 'pixels'"), ({"processes": 0}, "at least 1")],
)
def test_a_bad_setting_is_refused_and_leaves_no_process(settings, cause, workers):
    with pytest.raises(BadInput, match=cause):
        gymnasium.make_vec(INVADERS, 2, **{"processes": 2, **settings})
    assert workers() == []


def test_it_refuses_too_few_actions_and_a_step_that_needs_a_reset():
    envs = gymnasium.make_vec(INVADERS, 2, autoreset_mode="Disabled", max_seconds=0.05)
    envs.reset()
    with pytest.raises(ValueError, match="1 actions for 2 environments"):
        envs.step([0])
    envs.step([0, 0])
    with pytest.raises(RuntimeError, match="reset it first"):
        envs.step([0, 0])


def test_a_game_that_cannot_be_pickled_runs_in_this_process(workers):
    game, lines = registry.find("colors"), (line for line in ())
    odd = replace(game, name="tally", rules=lambda setup: lines and game.rules(setup))
    with pytest.warns(UserWarning, match="tally runs in one process"):
        envs = gymnasium.make_vec(register(odd), 2, processes=2)
    assert (envs.reset(seed=1)[1]["seed"].tolist(), workers()) == ([1, 2], [])


@pytest.mark.slow
def test_a_script_needs_no_main_guard_and_its_workers_end_when_it_is_killed(tmp_path):
    script = write_game(tmp_path)
    with script.open("a") as file:
        file.write(
            "import gymnasium, duocade_gym\n"
            "envs = gymnasium.make_vec(duocade_gym.register(GAME), 2, processes=2)\n"
            "envs.reset()\n"
            "print(envs.step([0, 1])[1], flush=True)\n"
            "input()\n"
        )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, script], text=True, **pipes) as process:
        assert process.stdout.readline() == "[0. 1.]\n"
        assert len(psutil.Process(process.pid).children()) == 1
        process.kill()
        # The worker shares this standard error, so that closes only once the worker has ended.
        assert process.communicate(timeout=60) == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux polls")
def test_a_worker_answers_a_program_that_has_over_1024_files_open():
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 2048), limits[1]))
    files = [os.open(os.devnull, os.O_RDONLY) for _ in range(1024)]
    try:
        worker = Worker(list)
        worker.receive()
        worker.send("count", 1)
        assert worker.receive() == 0
        worker.stop()
    finally:
        for file in files:
            os.close(file)
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
