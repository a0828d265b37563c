"""A command that is bound to a key writes to the journal, and leaves no code there."""

import json

from machine import MARKED, MachineTrial, add_get
from trial import configure, run, wait


def logged_by(command):
    """Each stream has a connection of its own, as when the desktop starts a program."""
    tag = f"binding-{command.split()[0]}"
    script = f"checkem {command} && echo over && echo over >&2"
    run(f"systemd-cat -t {tag} -p info --stderr-priority=warning sh -c '{script}'")
    read = f"sudo journalctl -t {tag} --output=cat"
    wait("the journal has both streams", lambda: run(read).count("over") == 2)
    return run(read)


class Journal(MachineTrial):
    def test_a_catch_leaves_no_trace_in_the_journal(self):
        configure(MARKED)
        for issuer, command in [("Acme", "collect"), ("Bolt", "code bolt --copy"), ("Cask", "pick cask")]:
            with self.subTest(command):
                code = add_get(issuer)
                self.assertNotRegex(logged_by(command), f"(?i){code}|{issuer}|marked|collect")
                catches = json.loads(run("checkem collection --json"))["catches"]
                self.assertIn(code, [catch["code"] for catch in catches])
