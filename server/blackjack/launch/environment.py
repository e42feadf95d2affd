"""Settings that come from the environment, where a platform may have put them unasked."""

import os
import re
import sys


def variable_of(option: str) -> str:
    return f"BLACKJACK_{option.upper().replace('-', '_')}"


def drop_platform_variables() -> str | None:
    """Removes what is meant for other programs, and returns what to say about it."""
    # With these prometheus_client would keep its counters in files, in a folder that may not exist.
    for name in ("PROMETHEUS_MULTIPROC_DIR", "prometheus_multiproc_dir"):
        os.environ.pop(name, None)
    variable = variable_of("port")
    if not re.match(r"(tcp|udp|sctp)://", os.environ.get(variable, "")):
        return None
    link = os.environ.pop(variable)
    if _is_on_command_line("port"):
        return None
    return (
        f"{variable}={link} is ignored: Kubernetes and Docker links set that for a service named blackjack. "
        "To choose a port, set it to a number, or use --port."
    )


def naming_variables(sentence: str) -> str:
    """Whoever reads about an option that they never typed needs to know where it came from."""
    for option in dict.fromkeys(re.findall(r"--([a-z]+(?:-[a-z]+)*)", sentence)):
        if os.environ.get(variable_of(option)) and not _is_on_command_line(option):
            sentence += f" Here --{option} comes from the environment variable {variable_of(option)}."
    return sentence


def _is_on_command_line(option: str) -> bool:
    return any(argument.partition("=")[0] == f"--{option}" for argument in sys.argv[1:])
