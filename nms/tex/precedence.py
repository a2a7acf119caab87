"""One level of a formula to an operator tree, by precedence climbing. Nothing here can fail to parse."""

from nms.tex import grammar, symbols
from nms.tex.brackets import BRACKETS, is_number, pair_brackets
from nms.tex.environments import environment_tree
from nms.tex.grammar import ARGUMENT_ROLES, INFIX, NAMED, NO_OPERAND, PREFIX, SCRIPTS, Level
from nms.tex.layout import DEGREE, MAX_NESTING, Group, Item, TooDeepError, is_environment, name_of
from nms.tex.leaves import leaf
from nms.tex.lexer import TEXT
from nms.tex.node import Node, branch, cast, run, series


def parse_items(items: list[Item], depth: int = 0) -> Node:
    """The tree of a formula, an argument or a cell, without the punctuation of the sentence around it."""
    return _Parser(pair_brackets(grammar.without_punctuation(items)), depth).everything()


class _Parser:
    def __init__(self, items: list[Item], depth: int) -> None:
        self.items = [*grammar.with_label(items), ""]
        self.names = [name_of(item) for item in self.items]
        self.position = 0
        self.depth = depth

    def everything(self) -> Node:
        """One expression if the items make one, or else a run of expressions and stray tokens."""
        pieces = []
        while name := self.names[self.position]:
            if self._is_operand(self.position):
                pieces.append(self._expression(Level.PARTS))
                continue
            item = self._take()
            pieces.append(leaf(name))
            if isinstance(item, Group):
                pieces += [self._part(part) for part in item.parts]
        return pieces[0] if len(pieces) == 1 and self._is_operand(0) else run(pieces)

    def _take(self) -> Item:
        self.position += 1
        return self.items[self.position - 1]

    def _descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise TooDeepError

    def _part(self, items: list[Item]) -> Node:
        if self.depth >= MAX_NESTING:
            raise TooDeepError
        if len(items) == 1 and isinstance(items[0], str) and items[0] not in ("{", "}"):
            return leaf(items[0])  # A lone sign is a mark here, as in N^* and 0^+.
        return _Parser(pair_brackets(items), self.depth + 1).everything()

    def _is_operand(self, position: int) -> bool:
        """Whether an operand starts here."""
        start = position
        while self.names[position] in PREFIX and position - start < MAX_NESTING:
            position += 1
        name = self.names[position]
        if isinstance(self.items[position], Group):
            return name not in SCRIPTS and name != r"\pmod"
        return name not in NO_OPERAND or name in symbols.SHAPES

    def _expression(self, loosest: int) -> Node:
        """The longest expression from here whose operators bind at least as tightly as `loosest`."""
        self._descend()
        left = self._factor()
        while (longer := self._extend(left, loosest)) is not None:
            left = longer
        self.depth -= 1
        return left

    def _extend(self, left: Node, loosest: int) -> Node | None:
        name = self.names[self.position]
        if name in INFIX:
            level, attribute = INFIX[name]
            if level < loosest or not self._is_operand(self.position + 1):
                return None
            if attribute == "list":
                return self._list(left, name, level)
            self.position += 1
            # 1/2x is half of x, although a/bc divides by the product.
            divides_alone = name == "/" and is_number(self.names[self.position])
            right = self._factor() if divides_alone else self._expression(level + 1)
            return branch(attribute, name, left=left, right=right)
        item = self.items[self.position]
        if name == r"\pmod" and isinstance(item, Group) and loosest <= Level.MODULUS:
            self.position += 1
            return branch("operator", r"\mod", left=left, right=self._part(item.parts[0]))
        if self._multiplies():
            return branch("operator", r"\cdot", left=left, right=self._factor())
        if loosest <= Level.CONNECTIVE and grammar.is_condition(item):
            return branch("connective", symbols.CONDITION, left=left, right=self._factor())
        return None

    def _list(self, first: Node, separator: str, level: Level) -> Node:
        elements = [first]
        while self.names[self.position] == separator and self._is_operand(self.position + 1):
            self.position += 1
            elements.append(self._expression(level + 1))
        return series("list", separator, "element", elements)

    def _multiplies(self) -> bool:
        """Whether the next item is a factor of the one before it."""
        name, previous = self.names[self.position], self.names[self.position - 1]
        if name in INFIX or not self._is_operand(self.position) or previous.startswith(TEXT):
            return False
        if grammar.is_condition(self.items[self.position]):
            return False
        if name.startswith(TEXT):  # A unit ends its term; words between two terms belong to neither.
            return self.names[self.position + 1] in INFIX or not self._is_operand(self.position + 1)
        if is_number(name):  # TeX sets 2^10 as 2^1 and a 0, which nobody means as a product.
            return not is_number(previous) and (previous != "^" or self.names[self.position + 1] == "^")
        return True

    def _factor(self) -> Node:
        item = self._take()
        if isinstance(item, Group):
            return self._postfixes(self._group(item))
        if item == symbols.CONDITION:
            return branch("connective", item, operand=self._expression(Level.LIST))
        if item in PREFIX:
            return branch("operator", item, operand=self._expression(Level.PRODUCT))
        if item in NAMED:
            return self._postfixes(self._function(item))
        if (item in symbols.SHAPES or item == r"\Delta") and (shape := self._shape(item)):
            return shape
        node = leaf(item)
        if node.is_integer:
            return self._postfixes(self._mixed_number(node))
        node = self._postfixes(node)
        if item in symbols.LETTERS and grammar.is_call(item, self.items[self.position]):
            arguments = [cast(argument, "argument") for argument in self._arguments()]
            return self._postfixes(Node("application", "()", "top", (cast(node, "head"), *arguments)))
        return node

    def _postfixes(self, node: Node) -> Node:
        while True:
            item = self.items[self.position]
            if item == DEGREE:
                node = branch("operator", "°", base=node)
            elif isinstance(item, Group) and item.name in SCRIPTS:
                script = {SCRIPTS[item.name]: self._part(item.parts[0])}
                node = branch("script", item.name, base=node, **script)
            elif isinstance(item, str) and item in symbols.POSTFIX_OPERATORS:
                node = branch("operator", item, base=node)
            else:
                return node
            self.position += 1

    def _group(self, group: Group) -> Node:
        if group.name in BRACKETS:
            return self._brackets(group)
        if is_environment(group):
            return environment_tree(group, lambda cell: parse_items(cell, self.depth + 1))
        parts = [self._part(part) for part in group.parts]
        if group.name == r"\mathbb" and not parts[0].children:
            return Node("constant", rf"\mathbb{{{parts[0].content}}}")
        attribute, roles = ARGUMENT_ROLES.get((group.name, len(parts)), ("accent", ("operand",)))
        return branch(attribute, group.name, **dict(zip(roles, parts, strict=True)))

    def _brackets(self, group: Group) -> Node:
        if not group.parts[0]:
            return Node("bracket", group.name)
        inside = _Parser(group.parts[0], self.depth + 1).everything()
        if inside.attribute == "list":
            return Node("bracket", group.name, "top", inside.children)
        # Square brackets around anything but a sum tend to mean a floor or an area.
        if group.name == "()" or (group.name == "[]" and inside.content in symbols.SIGNS):
            return inside
        return branch("bracket", group.name, element=inside)

    def _mixed_number(self, whole: Node) -> Node:
        r"""`3\frac14` and `3(1/4)` are three and a quarter, but `3(\frac14)` and `3(5/4)` are products."""
        item = self.items[self.position]
        if not isinstance(item, Group) or not grammar.is_arithmetic(item) or item.name not in (r"\frac", "()"):
            return whole
        fraction = self._group(item)
        terms = [(len(term.content), term.content) for term in fraction.children if term.is_integer]
        if len(terms) != 2 or self.names[self.position + 1] == "^":
            return whole
        if item.name == "()" and (fraction.content != "/" or terms[0] >= terms[1]):
            return whole
        self.position += 1
        return branch("operator", "+", left=whole, right=fraction)

    def _shape(self, name: str) -> Node | None:
        """A figure above the points that name it."""
        start = self.position
        points = []
        while len(self.names[self.position]) == 1 and self.names[self.position].isupper():
            points.append(self._postfixes(leaf(name_of(self._take()))))
        if name == r"\Delta":
            name, points = r"\triangle", points if len(points) == 3 else []
        if points:
            return series("shape", name, "sibling", points)
        self.position = start
        return None

    def _arguments(self) -> tuple[Node, ...]:
        item = self._take()
        assert isinstance(item, Group)
        inside = self._brackets(item)
        return inside.children if (inside.attribute, inside.content) == ("bracket", "()") else (inside,)

    def _function(self, name: str) -> Node:
        r"""`\log_2 x`, `\sin^2 x`, `\max(a, b)`, or a big operator with its limits and its term."""
        is_big = name in symbols.BIG_OPERATORS
        children, power = [], None
        while isinstance(script := self.items[self.position], Group) and script.name in SCRIPTS:
            self.position += 1
            value = self._part(script.parts[0])
            if script.name == "_":
                children.append(cast(value, "lower" if is_big else "subscript"))
            elif is_big or power is not None:
                children.append(cast(value, "upper"))
            elif script.parts[0] == ["-", "1"] and rf"\arc{name[1:]}" in symbols.FUNCTIONS:
                name = rf"\arc{name[1:]}"
            else:
                power = value
        if self.names[self.position] == "()" and not is_big:
            children += [cast(argument, "argument") for argument in self._arguments()]
        elif self._is_operand(self.position):
            argument = self._expression(Level.PRODUCT) if is_big else self._bare_argument()
            children.append(cast(argument, "argument"))
        node = Node("function", name, "top", tuple(children))
        return node if power is None else branch("script", "^", base=node, exponent=power)

    def _bare_argument(self) -> Node:
        r"""The factors up to the next function: `2x` in `\sin 2x \cos x`."""
        self._descend()
        argument = self._factor()
        while self.names[self.position] not in NAMED and self._multiplies():
            argument = branch("operator", r"\cdot", left=argument, right=self._factor())
        self.depth -= 1
        return argument
