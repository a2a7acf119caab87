"""The final answer within a reply."""

from nms.grading.boxed import BOX
from nms.grading.boxes import boxed_answer


def answer_in(reply: str, question: str = "") -> str:
    return boxed_answer(reply, question) if BOX.search(reply) else reply.strip()
