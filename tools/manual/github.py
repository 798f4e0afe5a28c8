"""A MkDocs hook that makes a page read as it does on GitHub, with its links to the repository.

Each file outside `docs/` that a page links to, such as the README or a notebook, is added to the
site at its path in the repository. Links are then rewritten as if `docs/` were the top folder.
"""

import os
import re
from pathlib import Path

from mkdocs.structure.files import File

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
LINK = re.compile(r'(?:(?<=\]\()|(?<=<img src="))(?!https?:)[^\s()#"]+')


def on_files(files, config):
    """Add the pages at the top of the repository, and whatever any page links to."""
    outside = set(ROOT.glob("*.md"))
    for page in [*outside, *DOCS.rglob("*.md")]:
        targets = (_target(page, link) for link in LINK.findall(page.read_text("utf-8")))
        outside.update(path for path in targets if path and not path.is_relative_to(DOCS))
    for path in sorted(outside):
        files.append(File.generated(config, _on_site(path).as_posix(), abs_src_path=str(path)))
    return files


def on_page_markdown(markdown, page, **_):
    source = Path(page.file.abs_src_path).resolve()

    def rewritten(link):
        if target := _target(source, link[0]):
            return Path(os.path.relpath(_on_site(target), _on_site(source).parent)).as_posix()
        return link[0]  # MkDocs reports it

    return LINK.sub(rewritten, markdown)


def on_page_content(html, **_):
    """In a table, GitHub needs `\\|` for a bar even in code. MkDocs would show the backslash."""
    return re.sub(r"<td[ >].*</td>", lambda cell: cell[0].replace("\\|", "|"), html)


def _target(page, link):
    path = (page.parent / link).resolve()
    return path if path.is_relative_to(ROOT) and path.is_file() else None


def _on_site(path):
    if path == ROOT / "README.md":  # under its own name, it would replace the home page
        return Path("install.md")
    return path.relative_to(DOCS if path.is_relative_to(DOCS) else ROOT)
