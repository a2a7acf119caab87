"""What people write before and after a question. It changes nothing, and so a model learns which words are harmless."""

from nms.topics.phrasing.drafts import Phrase


def _any_of(*lines: str) -> str:
    return f"[{'|'.join(lines)}]"


OPENERS: Phrase = (
    _any_of(
        "hi,|hey,|hello!|ok,|okay,|so,|now|next,|well,|quick question:|homework:|help!|i'm stuck.|problem:|exercise:",
        "task:|example:|this is from my textbook:|here's an easy math problem:|a simple maths question:",
        "another algebra exercise:|my teacher gave us this:|our assignment says:|i was asked this on a quiz:",
        "i am studying for an exam.|i don't understand this one.|i can't do this.|sorry, i am confused.",
        "let's try this:|let us practice.|answer the following question.|read the problem below carefully.",
        "without using a calculator,|by hand,|using any method,|i have been trying, but i got stuck.",
        "in the following exercises,|for the following exercises,|in each of these problems,|for each exercise,",
    )
    + " ",
    _any_of(
        "你好，|您好，|请问，|问一下，|老师，|作业题：|这道题不会做：|求助：|题目：|有个问题，|练习：|例题：|填空：|解答题：",
        "请教一道数学题：|课本上的习题：|考试遇到这道题：|回答下列问题：|看看下面这题：|我不太明白，|不用计算器，",
    ),
)
CLOSERS: Phrase = (
    _any_of(
        ", please| please|, thanks|, thank you| for me| step by step|, with the steps|, and show your work| exactly",
        ", thanks in advance| quickly|, showing each step|. show all working|. check your answer",
        ". give an exact answer|. just the final answer|. i need the correct result|. any help is appreciated",
        ". express your answer in simplest form|. leave the answer in exact form|, if possible| algebraically",
        ". how should i do it|. what will it be|. write your answer clearly",
    ),
    _any_of(
        "，谢谢|，多谢|，要过程|，写出步骤|，请给出解答|呢|啊|呀|吧|，并检验|，写出详细过程|，直接给出答案|，感谢",
        "，结果保留准确值|，告诉我答案|，应该怎样做|，可以吗",
    ),
)
# Whole sentences that a book puts after an exercise's instruction.
REMARKS = _any_of(
    "[express|write] the final result in the [given|original] variable|give exact answers whenever possible",
    "use a [graph|calculator|computer algebra system|CAS|table of values] to [check|confirm|verify] the result",
    "state which [rule|law|theorem|property|formula|identity|test|technique] you [use|applied]",
    "use the [specified|indicated|appropriate|simplest|most convenient] method|do it directly, without technology",
    "make sure that the [expression|answer|result] is entirely simplified|you need not simplify further",
    "[compare|check] it with the [text|example|previous exercise|definition], to ensure that it is correct",
    "justify each step|different problems may require different [method|technique|steps]",
    "perform the indicated operations",
    "apply the [laws|rules|properties|formulas|theorems|guidelines] [of|from] this [section|chapter]",
    "assume that all [expressions|quantities|functions] are defined|note: there may be more than one way",
    "techniques that you learned previously may help|explain your reasoning",
)
