"""The tools that turn the pages in book/ into a site, notebooks and a course."""
