import shutil
import sys

from nms.storage import PACKAGE, write_text
from nms.study import TEMPLATE


def test_the_version_follows_all_that_a_stage_runs_or_reads_and_no_stray_file(tmp_path, shell):
    caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(PACKAGE, tmp_path / "nms", ignore=caches)
    shutil.copytree(TEMPLATE / "stages", tmp_path / "stages", ignore=caches)
    shutil.copy(TEMPLATE / "dvc.yaml", tmp_path)

    def version():
        program = "from nms.study import installed_version; print(installed_version())"
        return shell(tmp_path, sys.executable, "-c", program, PYTHONPATH=str(tmp_path)).stdout

    versions = [version()]
    for name in ("nms/.#config.py", "nms/tex/.DS_Store", "nms/models/__pycache__/kernel.nbi", "stages/.train.py.swp"):
        write_text(tmp_path / name, "stray")
    assert version() == versions[0]
    for name in ("nms/solver/solver.py", "nms/reporting/templates/page.css", "stages/page.py", "dvc.yaml"):
        write_text(tmp_path / name, "edited")
        versions.append(version())
        assert versions[-1] not in versions[:-1], name
