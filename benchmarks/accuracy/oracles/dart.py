#!/usr/bin/env python3
"""Call-resolution ground truth for Dart: what the SDK's analysis server binds each called name to.

    python3 dart.py DIR OWNER/NAME      (dart on PATH)

DIR is a git checkout. Where `dart pub get` has not run, .dart_tool/package_config.json is written, with the
checkout's own packages; calls into others are then unknown. Getters and operators are no call sites.
Prints JSON Lines: a header, then one row per call site.
"""
import json
import re
import subprocess
import sys
from os.path import commonpath
from pathlib import Path

CALLED = {"METHOD", "FUNCTION", "CONSTRUCTOR", "CLASS", "EXTENSION"}
# A name, any type arguments, and the bracket that makes it a call.
CALL = re.compile(r"([A-Za-z_$][\w$]*)(?:<[\w\s<>?,.()]*>)?\(")


class Server:
    """The least client of the analysis server's own protocol."""

    def __init__(self):
        command = ["dart", "language-server", "--protocol=analyzer", "--suppress-analytics"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf8")

    def request(self, method, **params):
        print(json.dumps({"id": method, "method": method, "params": params}), file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            message = json.loads(line)
            if message.get("id") == method:
                return message.get("result", {})
        sys.exit("the analysis server ended")


def git(root, *words):
    return subprocess.check_output(["git", "-C", root, *words], text=True).strip()


def write_package_configs(root):
    folders = {}
    for path in git(root, "ls-files", "*pubspec.yaml").splitlines():
        name = re.search(r"^name:\s*(\w+)", (root / path).read_text(), re.M)
        if name:
            folders[(root / path).parent] = name[1]
    for folder in folders:
        # Of packages with one name, the nearest comes last and wins.
        ordered = sorted(folders, key=lambda other: (len(commonpath([folder, other])), other == folder))
        packages = {folders[one]: {"name": folders[one], "rootUri": one.as_uri(), "packageUri": "lib/"} for one in ordered}
        config = folder / ".dart_tool/package_config.json"
        if not config.exists():
            config.parent.mkdir(exist_ok=True)
            config.write_text(json.dumps({"configVersion": 2, "packages": list(packages.values())}))


def read(path):
    """The server counts in UTF-16, so a character beyond it takes two places here too."""
    return re.sub("[\U00010000-\U0010ffff]", "  ", path.read_bytes().decode())


def sites_in(server, root, path):
    text = read(root / path)
    found = server.request("analysis.getNavigation", file=str(root / path), offset=0, length=len(text))
    regions = {region["offset"] + region["length"]: region for region in found.get("regions", [])}
    for call in CALL.finditer(text):
        region = regions.get(call.end(1))
        before = text[text.rfind("\n", 0, call.start()) + 1 : call.start()]
        if before.lstrip().startswith("//"):
            continue
        site = {"file": path, "line": text.count("\n", 0, call.start()) + 1, "name": call[1], "kind": "call"}
        if not region:
            yield {**site, "status": "unknown", "targets": []}
            continue
        target = found["targets"][region["targets"][0]]
        home = Path(found["files"][target["fileIndex"]])
        is_declaration = home == root / path and target["offset"] == region["offset"]
        if is_declaration or (target["kind"] == "CLASS" and is_pattern(before, text[call.end() : call.end() + 300])):
            continue
        if not home.is_relative_to(root):
            yield {**site, "status": "external", "targets": []}
        elif target["kind"] in CALLED:
            line = {"file": str(home.relative_to(root)), "line": target["startLine"]}
            name = read(home)[target["offset"] :][: target["length"]]
            yield {**site, "targetName": name, "status": "internal", "targets": [line]}
        else:
            yield {**site, "status": "unknown", "targets": []}


def is_pattern(before, after):
    """A class's name before a bracket calls its implicit constructor, or else starts an object pattern."""
    return re.search(r"\b(case|final|var) $", before) or re.match(r"[^()]*\)[\s),]*(=>|when\b|\|\|)", after)


def main(folder, repo):
    root = Path(folder).resolve()
    write_package_configs(root)
    files = git(root, "ls-files", "*.dart").splitlines()
    version = subprocess.check_output(["dart", "--version"], text=True).split()[3]
    header = {"repo": repo, "commit": git(root, "rev-parse", "HEAD"), "language": "dart"}
    print(json.dumps({**header, "oracle": f"Dart analyzer {version}", "files": files}))
    server = Server()
    server.request("analysis.setAnalysisRoots", included=[str(root)], excluded=[])
    for path in files:
        for site in sites_in(server, root, path):
            print(json.dumps(site))
    server.request("server.shutdown")


if __name__ == "__main__":
    main(*sys.argv[1:])
