"""Turns executed notebooks into pages. The job, as JSON, is on stdin: see site.go."""

import hashlib
import json
import re
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer

embed_images = IPythonRenderer._html_embed_images


def embed_only_images(renderer: IPythonRenderer, html: str) -> str:
    """nbconvert parses each piece of HTML by itself, which closes a <details> before its content."""
    return str(embed_images(renderer, html)) if "<img" in html.lower() else html


IPythonRenderer._html_embed_images = embed_only_images


def drop_own_links(soup: BeautifulSoup) -> None:
    """A lesson ends on a rule and links to its neighbours, which the site's row of links replaces."""
    for links in soup.select('.jp-RenderedMarkdown > hr + p:last-child:has(> a[href="start.ipynb"])'):
        for element in [*links.find_previous_siblings("hr", limit=1), links]:
            element.decompose()


def join_answers(soup: BeautifulSoup) -> None:
    """The words that answer a "Predict" open with its result, so they need no fold of their own."""
    for fold in soup.select(".jp-Cell:has(.novikoff-predict) + .novikoff-words .novikoff-answer"):
        fold.select("summary")[0].decompose()
        fold.unwrap()


def relink(soup: BeautifulSoup, pages: set[str]) -> None:
    """Point links to notebooks at their pages, and unlink those that the site lacks."""
    for link in soup.select(".jp-RenderedMarkdown a[href]"):
        url = urlsplit(str(link["href"]))
        if url.scheme or url.netloc or not url.path.endswith(".ipynb"):
            continue
        name = url.path.rpartition("/")[2].removesuffix(".ipynb")
        if unquote(name) in pages:
            link["href"] = url._replace(path=name + ".html").geturl()
        else:
            link.unwrap()


def share(folder: Path, name: str, suffix: str, text: str) -> str:
    """Write a file for all pages, and return its address. Its name follows its content, so no copy is stale."""
    address = f"assets/{name}-{hashlib.sha256(text.encode()).hexdigest()[:12]}{suffix}"
    (folder / address).write_text(text, encoding="utf-8")
    return address


def share_styles(soup: BeautifulSoup, folder: Path) -> None:
    """Jupyter's styles are larger than most lessons."""
    styles = soup.select("head > style:not([data-stays])")
    address = share(folder, "jupyter", ".css", "".join(style.get_text() for style in styles))
    styles[0].insert_before(soup.new_tag("link", rel="stylesheet", href=address))
    for style in styles:
        style.decompose()


# The argument of a figure's script, as widgets/internal/display writes it.
PARCEL = re.compile(r"(?<=^turnLive\(document\.currentScript, )\{.*\}(?=\);$)", re.MULTILINE)


def share_blobs(soup: BeautifulSoup, folder: Path) -> None:
    """Move ECharts and the engine out of each figure. reading.js loads them, and then runs the figure's script."""
    held = {blob["id"]: blob.extract().get_text() for blob in soup.select("script[id^=novikoff-blob-]")}
    for script in soup.select(".novikoff-figure > script"):
        source = script.get_text()
        if not (found := PARCEL.search(source)):
            continue
        parcel, addresses = json.loads(found[0]), {}
        for name, digits in parcel["blobs"].items():
            text = json.dumps(digits or held[f"novikoff-blob-{name}"])
            addresses[name] = share(folder, name, ".js", f"document.currentScript.textContent = {text};")
            parcel["blobs"][name] = ""
        script.string = source[: found.start()] + json.dumps(parcel).replace("<", "\\u003c") + source[found.end() :]
        script["type"], script["data-blobs"] = "text/plain", json.dumps(addresses)


def add_door(soup: BeautifulSoup, figure_page: str, begin: dict[str, str] | None) -> None:
    """Put the way to begin, and the figure, below the start page's title."""
    door = BeautifulSoup(figure_page, features="html.parser").select("script[id^=novikoff-blob-], .novikoff-figure")
    if begin:
        link = soup.new_tag("a", attrs={"class": "novikoff-begin", "href": begin["URL"]})
        link.string = f"Begin: {begin['Title']}"
        door.insert(0, soup.new_tag("p"))
        door[0].append(link)
    opening = soup.select(".jp-RenderedMarkdown")[0]
    title = opening.select_one(":scope > h1")
    opening.insert(opening.index(title) + 1 if title else 0, *door)


def main(job: dict[str, Any]) -> None:
    folder = Path(job["Dir"])
    notebooks = job.pop("Notebooks")
    pages = set(notebooks) | {earlier.stem for earlier in folder.glob("*.html")}
    exporter = HTMLExporter(raw_template=job["Template"], embed_images=True)
    for page in job["Pages"]:
        notebook = nbformat.reads(notebooks[page["Name"]], as_version=4)
        notebook.metadata["title"] = page["Title"]
        notebook.metadata["language_info"] = {"name": "go"}  # GoNB names no lexer, which means Python
        resources = {"metadata": {"name": page["Name"], "path": page["SourceDir"]}, "site": job, "page": page}
        html, _ = exporter.from_notebook_node(notebook, resources)
        soup = BeautifulSoup(html, features="html.parser")
        if len(job["Pages"]) > 1:
            drop_own_links(soup)
        join_answers(soup)
        relink(soup, pages)
        if page["Opens"]:
            add_door(soup, job["Door"]["Figure"], page["Begin"])
        if job["Door"]:
            share_styles(soup, folder)
            share_blobs(soup, folder)
        (folder / (page["Name"] + ".html")).write_text(str(soup), encoding="utf-8")


if __name__ == "__main__":
    main(json.load(sys.stdin))
