"""One spelling for each path."""


def plain_path(path: str, root: str) -> str:
    if root and f"{path}/".startswith(f"{root}/"):  # the proxy left the public path on
        path = path.removeprefix(root)
    return path.removesuffix("/") or "/"
