"""Runs every 测试 block of the bundled packs and of the sample."""

import pytest

from sgc.compiler.pipeline import compile_paths
from support import SAMPLE

COMPILED = {
    "bundled": compile_paths(with_tests=True),
    "sample": compile_paths([SAMPLE], with_tests=True),
}


@pytest.mark.parametrize("source", COMPILED)
def test_compiles_with_no_message(source):
    assert [str(one) for one in COMPILED[source].diagnostics] == []
