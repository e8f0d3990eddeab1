"""JupyterHub for a class on one Linux server. Each learner has a system account."""

import os
import sys
from pathlib import Path

from mslib.classroom.lab import CONFIG

c = get_config()  # noqa: F821 (JupyterHub supplies it)

# Only this machine can reach the hub. Put a proxy that speaks HTTPS in front of it.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.Authenticator.allowed_users = set(Path("learners.txt").read_text(encoding="utf-8").split())
# Otherwise a name that is taken out of the file can still log in.
c.Authenticator.allow_existing_users = False

# This runs as the learner at each start. It adds new lessons, and never loses their work.
START = """
if [ -f "$COURSE_PACK" ]; then
    mslib lab ~/my-course --copy-only --pack "$COURSE_PACK"
else
    mslib lab ~/my-course --copy-only
fi
mkdir -p ~/my-course
exec jupyterhub-singleuser "$@"
"""
c.Spawner.cmd = ["sh", "-c", START, "start"]
c.Spawner.notebook_dir = "~/my-course"
c.Spawner.default_url = "/lab"
c.Spawner.environment = {
    "COURSE_PACK": str(Path("pack.zip").resolve()),
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "JUPYTER_CONFIG_PATH": str(CONFIG),  # As in `mslib lab`: no offer of news.
    # The course gains nothing from numpy's thread for each core.
    "OPENBLAS_NUM_THREADS": "1",
}
c.Spawner.args = [
    # No news, update check or extension catalogue, which would each call an outside host.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    # The default is a login shell, whose new PATH has no `mslib` on it.
    "--ServerApp.terminado_settings=shell_command=bash",
    # Each open lesson holds a kernel's memory. Give it back after an idle hour.
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--MappingKernelManager.cull_connected=True",
    "--ServerApp.shutdown_no_activity_timeout=3600",
]
# A whole class logs in within the same minute.
c.Spawner.http_timeout = 300
