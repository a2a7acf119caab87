"""Settles which columns of a table are read, for a bank and for a file of problems to solve alike."""

from collections.abc import Collection

from nms.data.files.choices import confirm_options
from nms.data.files.columns import ColumnNames, Layout
from nms.data.files.table import Table, Unusable
from nms.errors import NMSError


def layout_of(table: Table, names: ColumnNames, required: Collection[str], *, is_alone: bool) -> Layout:
    """Wrong columns refuse the source. But among files of one problem each, an odd one is only `Unusable`."""
    try:
        layout = names.locate(table, required)
    except NMSError as error:
        if is_alone or len(table.records) > 1:
            raise
        raise Unusable("it" + str(error).removeprefix(table.name).removesuffix(".")) from error
    return layout if names.chose_options() else confirm_options(layout, table)
