import itertools

import numpy as np
import pytest

from voicegame.hearing.hmm.search import Chain, Chains, Span


def every_alignment(senones, fits, gaps):
    """The best score of one chain between gaps, by trying every way to share out the frames."""
    for edges in itertools.combinations(range(len(fits) + 1), len(senones) + 1):
        inside = sum(fits[a:b, senone].sum() for senone, (a, b) in zip(senones, itertools.pairwise(edges), strict=True))
        yield inside + gaps[: edges[0]].sum() + gaps[edges[-1] :].sum()


@pytest.mark.parametrize("seed", range(5))
def test_each_chain_gets_the_score_of_its_best_alignment(seed):
    random = np.random.default_rng(seed)
    fits, gaps = -random.random((9, 6), np.float32), -random.random(9, np.float32)
    chains = [Chain(str(n), random.integers(6, size=n).tolist(), cost=n / 10) for n in (1, 3, 2, 4)]
    before = np.concatenate([[0], gaps.cumsum()])
    expected = [max(every_alignment(chain.senones, fits, gaps)) - chain.cost for chain in chains]
    assert Chains(chains).each(fits, before, before[-1] - before) == pytest.approx(expected, abs=1e-4)
    assert Chains(chains).best_run(fits, gaps)[0] == pytest.approx(Chains(chains).any_number(fits, gaps)[-1], abs=1e-4)


def frames(senones):
    return np.where(np.arange(20) == np.array(senones)[:, None], 0, -10).astype(np.float32)


def test_a_run_tells_which_chains_were_said_and_when():
    said = [19, 0, 0, 1, 19, 2, 3, 3]
    chains, gaps = Chains([Chain("a", [0, 1], 1), Chain("b", [2, 3], 1)]), frames(said)[:, 19]
    assert chains.best_run(frames(said), gaps) == (-2, [Span("a", 1, 4), Span("b", 5, 8)])
    assert chains.best_run(frames(said), gaps, without=["a"]) == (-31, [Span("b", 5, 8)])


def test_a_chain_may_lose_its_end_under_the_start_of_another():
    said = [*range(7), *range(11, 18)]
    chains = [Chain("a", range(9)), Chain("b", range(9, 18))]
    score, spans = Chains(chains, masked=(1, 0.5)).best_run(frames(said), frames(said)[:, 19])
    assert (score, [span.text for span in spans]) == (-4, ["a", "b"])
