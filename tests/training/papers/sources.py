"""Small LaTeX projects, as files and as archives."""

import io
import tarfile


def document(body="Text.", preamble="", title="A Title"):
    return (
        f"\\documentclass{{article}}\n{preamble}\n\\title{{{title}}}\n\\begin{{document}}\n"
        f"\\maketitle\n\\begin{{abstract}}\nWe study things.\n\\end{{abstract}}\n"
        f"\\section{{Introduction}}\n{body}\n\\end{{document}}\n"
    )


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def tar(files, mode="w:gz", links=()):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
        for name, target in links:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, str(target)
            archive.addfile(member)
    return data.getvalue()
