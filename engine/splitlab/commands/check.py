"""List every mistake in the course, with its file, line and remedy."""

from __future__ import annotations

import argparse
from itertools import chain

from splitlab.authoring.mistakes import CourseError
from splitlab.commands.in_course import add_config_argument, counted, open_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from splitlab.course.course import findings, notes
    from splitlab.course.guessing import guessable
    from splitlab.course.labs.proof import prove_labs
    from splitlab.course.prerequisites import unmet
    from splitlab.course.translation.origin import outdated
    from splitlab.publishing.trial import build_mistakes

    try:
        project = open_project(arguments)
    except CourseError as error:
        print(error)
        return 1
    editions = [project.course.edition(language) for language in project.course.languages]
    mistakes, warnings = findings(editions)
    lost = [*project.lost_pages(editions[0]), *project.lost_anchors(editions)]
    found = sorted([*project.mistakes(), *lost, *mistakes, *warnings])
    found = found or sorted(build_mistakes(str(project.path), editions))
    # The site must stand without the drafts, but they are served and exported.
    whole = project.course_with_drafts()
    drafts = len(whole.sources.pages) - len(project.course.sources.pages)
    if drafts:
        editions = [whole.edition(language) for language in whole.languages]
        known = {(each.file, each.line) for each in found}
        more = chain(*findings(editions), project.lost_anchors(editions))
        found += [each for each in more if (each.file, each.line) not in known]
    labs = prove_labs(editions[0])
    found += labs.mistakes
    found = sorted([*found, *(each for edition in editions for each in outdated(edition))])
    for note in (*notes(editions), *unmet(editions[0]), *guessable(editions[0]), *labs.not_run):
        print(note)
    if found:
        print(*found, f"Found {counted(len(found), 'mistake')}.", sep="\n")
        return 1
    pages = editions[0].pages.values()
    lessons = counted(sum(page.is_lesson for page in pages), "lesson")
    blocks = counted(sum(len(page.blocks) for page in pages), "block")
    print(f"No mistakes in {lessons} and {blocks}.")
    if labs.run:
        print(f"The code of {counted(labs.run, 'lab')} ran in a kernel.")
    if drafts:
        print(f"That includes {counted(drafts, 'draft')}, which the site leaves out.")
    for edition in editions[1:]:
        if left := [uri for uri, page in edition.pages.items() if not page.translated]:
            print(f"Not yet translated into {edition.language}: {', '.join(left)}.")
    return 0
