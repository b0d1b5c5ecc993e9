#!/usr/bin/env python3
"""Call-resolution ground truth for Scala, from the SemanticDB files that its compiler writes.

    python3 scala.py DIR OWNER/NAME CLASSES VERSION

DIR is a git checkout. CLASSES is the output folder of Scala VERSION (3.7 or later, which records each implied
`apply`), run in DIR with `-Xsemanticdb -sourceroot .`. A call site is a method's name, an implied `apply`, or a
constructor with arguments. Values, implicits and what a `for` stands for are none, and calls of the
checkout's Java are unknown.
Prints JSON Lines: a header, then one row per call site.
"""
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

# The numbers of fields and of enum values in semanticdb.proto.
URI, SYMBOLS, OCCURRENCES, SYNTHETICS = 2, 5, 6, 12
APPLY_TREE, ID_TREE, SELECT_TREE, TYPE_APPLY_TREE = 1, 3, 7, 8
SIGNATURE, METHOD_SIGNATURE = 17, 2
METHOD, MACRO = 3, 6
VAL_OR_VAR = 0x400 | 0x800
DEFINITION = 2

METHOD_SYMBOL = re.compile(r"(.*?)`?([^`/#.]+)`?\((\+\d+)?\)\.$")
ARGUMENTS = re.compile(r"(\[.*\])?\(")


def varint(data, at):
    value = shift = 0
    while data[at] & 0x80:
        value, shift, at = value | (data[at] & 0x7F) << shift, shift + 7, at + 1
    return value | data[at] << shift, at + 1


class Message(defaultdict):
    """A protobuf message, as the values of each field. SemanticDB's are numbers, strings and messages."""

    def __init__(self, data):
        super().__init__(list)
        at = 0
        while at < len(data):
            key, at = varint(data, at)
            value, at = varint(data, at)
            if key & 7 == 2:
                value, at = data[at : at + value], at + value
            self[key >> 3].append(value)

    def number(self, field):
        return self[field][0] if self[field] else 0

    def text(self, field):
        return b"".join(self[field]).decode()

    def part(self, field):
        return Message(b"".join(self[field]))

    def parts(self, field):
        return [Message(data) for data in self[field]]


def key_of(path, symbol):
    return (path, symbol) if symbol.startswith("local") else symbol


def called_in(tree):
    """The symbol of the method that a synthetic tree applies."""
    for field in (APPLY_TREE, TYPE_APPLY_TREE):
        if tree[field]:
            return called_in(tree.part(field).part(1))
    return tree.part(SELECT_TREE).part(2).text(1) or tree.part(ID_TREE).text(1)


class Index:
    def __init__(self, documents, java_classes):
        self.places, self.methods, self.java_classes = {}, {}, java_classes
        for path, document in documents.items():
            for info in document.parts(SYMBOLS):
                # A local method is known only by its signature.
                is_callable = info.number(3) in (METHOD, MACRO) or info.part(SIGNATURE)[METHOD_SIGNATURE]
                is_method = is_callable and not info.number(4) & VAL_OR_VAR
                self.methods[key_of(path, info.text(1))] = is_method and info.text(5)
            for occurrence in document.parts(OCCURRENCES):
                if occurrence.number(3) == DEFINITION:
                    place = {"file": path, "line": occurrence.part(1).number(1) + 1}
                    self.places.setdefault(key_of(path, occurrence.text(2)), place)

    def rows(self, path, symbol):
        key, match = key_of(path, symbol), METHOD_SYMBOL.match(symbol)
        name = self.methods.get(key, match and match[2])
        if not name:
            return
        owner = match[1][:-1] if match else ""
        class_name = re.split(r"[/#.]", owner)[-1]
        place, target = self.places.get(key), name
        if name == "<init>":
            name, target = class_name, "this" if match and match[3] else class_name
            place = place if target == "this" else self.places.get(f"{owner}#")
        elif name == "apply" and not place:
            # The compiler writes the `apply` of a case class.
            place, target = self.places.get(f"{owner}#"), class_name
        if place:
            yield {"name": name, "targetName": target, "status": "internal", "targets": [place]}
        else:
            is_ours = key in self.methods or self.java_classes.intersection(re.split(r"[/#.]", owner))
            yield {"name": name, "status": "unknown" if is_ours else "external", "targets": []}
        # An edge to the class or to another constructor goes by another name, which this row refutes.
        if place and (name == "apply" or name == class_name):
            for other in {"apply", "this", class_name} - {name}:
                yield {"name": other, "status": "external", "targets": []}


def uses_in(document, lines):
    for occurrence in document.parts(OCCURRENCES):
        place, symbol = occurrence.part(1), occurrence.text(2)
        line = lines[place.number(1)]
        is_bare_constructor = "<init>" in symbol and not ARGUMENTS.match(line, place.number(4))
        if occurrence.number(3) != DEFINITION and not is_bare_constructor and not re.match(r"\s*(im|ex)port ", line):
            yield place.number(1) + 1, place.number(4), symbol
    for synthetic in document.parts(SYNTHETICS):
        symbol = called_in(synthetic.part(2))
        if re.search(r"[#.]apply\(", symbol):
            yield synthetic.part(1).number(1) + 1, synthetic.part(1).number(2), symbol


def git(root, *words):
    return subprocess.check_output(["git", "-C", root, *words], text=True).strip()


def main(root, repo, classes, version):
    tracked = set(git(root, "ls-files", "*.scala").splitlines())
    found = [one for path in Path(classes).rglob("*.semanticdb") for one in Message(path.read_bytes()).parts(1)]
    documents = {document.text(URI): document for document in found if document.text(URI) in tracked}
    header = {"repo": repo, "commit": git(root, "rev-parse", "HEAD"), "language": "scala"}
    print(json.dumps({**header, "oracle": f"Scala {version} SemanticDB", "files": sorted(documents)}))
    index = Index(documents, {Path(path).stem for path in git(root, "ls-files", "*.java").splitlines()})
    for path, document in sorted(documents.items()):
        lines = Path(root, path).read_text().split("\n")
        for line, _, symbol in sorted(set(uses_in(document, lines))):
            for row in index.rows(path, symbol):
                print(json.dumps({"file": path, "line": line, "kind": "call", **row}))


if __name__ == "__main__":
    main(*sys.argv[1:])
