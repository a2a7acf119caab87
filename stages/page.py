"""Writes the study's report as one HTML page."""

from nms.reporting.page import write_page
from nms.stage import run_stage

if __name__ == "__main__":
    run_stage(write_page)
