import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.files import reserve, write_file
from learning.genome import built_in_genomes, load_genome, untrained
from learning.mistake import Mistake
from tests.robots import car, respond, spinbot

TEXT = built_in_genomes()["spinbot/champion"].read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("genomes") / "my.genome"


@pytest.mark.parametrize("name", built_in_genomes())
def test_loading_and_saving_changes_nothing(name):
    assert load_genome(name).as_text() == built_in_genomes()[name].read_text(encoding="utf-8")


def test_a_file_from_notepad_reads_the_same(path):
    path.write_bytes(TEXT.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_genome(path) == load_genome("spinbot/champion")


def test_a_users_text_comes_back_as_it_was(path):
    genome = untrained(car('about="[\\n 1,\\n 2] ünïcode"'))
    genome.save(path)
    assert load_genome(path).scenario.about == "[\n 1,\n 2] ünïcode"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TEXT[:1000], "is cut short"),
        ("", "is cut short"),
        ("[" * 1_000_000, "is cut short"),
        ("[]", "format is missing"),
        (TEXT.replace('"format": 1', '"format": 2', 1), "format is 2.*install a newer"),
        (TEXT.replace('"source": 0', '"source": 4000', 1), r"controller\.steps\.1 reaches outside"),
        (TEXT.replace('"width": 9', '"width": 8', 1), r"controller\.steps\.2\.weights must be 5 rows of 8"),
        (TEXT.replace('"readings": 3', '"readings": 2', 1), "controller has other readings"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_genome_is_refused_by_name(text, said, path):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(Mistake, match=rf"my\.genome.*{said}"):
        load_genome(path)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.data())
def test_any_edit_to_a_step_is_refused_or_runs_inside_its_registers(path, data):
    edited = json.loads(TEXT)
    step = data.draw(st.sampled_from(edited["controller"]["steps"]))
    key = data.draw(st.sampled_from(["op", "to", "count", "source", "stride", "width", "other", "shift", "clamp"]))
    step[key] = data.draw(st.integers(-3, 25) | st.sampled_from([2**15, 1.5, None, "min", "lookup", "select", [1, 0]]))
    path.write_text(json.dumps(edited))
    try:
        controller = load_genome(path).controller
    except Mistake:
        return
    assert all(0 <= register < len(controller.registers) for step in controller.steps for register in step.touched)
    assert -(2**15) <= respond(controller, [[1, 2, 3]])[0][0] < 2**15


def test_a_robot_with_other_sensors_is_refused_with_the_difference():
    champion = load_genome("spinbot/champion")
    champion.check_fits(spinbot("robot.body.mass=1", "robot.sensors.0.name=nose"), "c")
    with pytest.raises(Mistake, match="reading 2 to be a photoresistor from 0 to 1023, but there it is absent"):
        champion.check_fits(car(), "c")
    with pytest.raises(Mistake, match=r"reading 3 .* but there it is a photoresistor from 0 to 4095"):
        champion.check_fits(spinbot("robot.sensors.2.bits=12"), "c")


def test_the_same_sensors_in_another_order_are_refused():
    with pytest.raises(Mistake, match="put its readings in the order front, left, right"):
        load_genome("spinbot/champion").check_fits(
            spinbot("robot.sensors.1.name=right", "robot.sensors.2.name=left"), "c"
        )


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_file(tmp_path / "pipe", "through")
        assert reader.read() == "through"
    assert (tmp_path / "pipe").is_fifo()


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(TypeError):
        write_file(tmp_path / "a", None)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


def test_a_new_name_stays_in_its_folder_and_replaces_nothing(tmp_path):
    (tmp_path / "etc-x.genome").touch()
    assert reserve(tmp_path, "../../etc/x", ".genome") == tmp_path / "etc-x-2.genome"
