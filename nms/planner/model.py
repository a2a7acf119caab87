"""NMS-Sym: read, plan, compute, check, decide.

- The network writes a beam of programs. They run in a worker, likeliest first, until the rest are too unlikely.
- A judge, fitted on validation, picks the answer and says how sure it is.
- The folder holds the grammar that it was trained with, and no problem's text.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np
import pyarrow as pa
import torch
from pydantic import Field, NonNegativeInt, PositiveInt, model_validator
from torch import nn

from nms.data.tasks import TASKS
from nms.data.tasks.base import Answer, Task
from nms.data.vocabulary import FORMULA_MARK, SPECIAL_TOKENS, Vocabulary
from nms.determinism import on_threads
from nms.models.base import Prediction, Trainer, TrainingData
from nms.models.embeddings.vectors import TokenVectors
from nms.models.encoders.two_gru import TwoGRUEncoder
from nms.models.layers.fgn import FormulaGraphNetwork
from nms.models.neural import VALIDATION_TOKENS, NetworkSettings, NeuralModel, Rate
from nms.models.nms import GraphSettings, graph_network
from nms.planner.answers import answer_of, joined
from nms.planner.batches import Lesson, Lessons, Linked, Questions
from nms.planner.beam import likeliest_plans
from nms.planner.inputs import tokens_of
from nms.planner.judging import Judge, Trial, candidates_of, operations_in
from nms.planner.lexicon import KNOWN_FROM, Lexicon
from nms.planner.network import PlannerNetwork, ProgramDecoder, TwoWayEncoder
from nms.planner.rewording import fingerprint, rewordings_of
from nms.planner.teaching import EXAMPLE, lessons_in
from nms.programs.grammar import Grammar
from nms.programs.messages import Job
from nms.programs.pool import outcomes_of
from nms.programs.program import DECLINE
from nms.reading.question import Question, read_question
from nms.storage import read_json, write_json
from nms.tex.answers import answer_tokens

if TYPE_CHECKING:
    from nms.planner.pretrained import PretrainedEncoder

# A program is not run if it has less than this share of the probability of one that has answered.
ENOUGH = 0.05
MOST_REPEATS = 6  # Of a small bank in an epoch, so that the worked examples do not drown it.
PLANNED_TOGETHER, BEAM_TOKENS = 32, 3_000

Size = Annotated[int, Field(gt=0, multiple_of=4)]


class PlannerSettings(NetworkSettings):
    gru_size: Size = 96
    decoder_size: Size = 96
    dropout: Rate = 0.2
    word_dropout: Rate = 0.1
    beam_size: PositiveInt = 12
    generated: NonNegativeInt = 0
    drills: NonNegativeInt = 0
    stories: NonNegativeInt = 0
    variants: list[Literal["question", "order", "distractor"]] = Field(default_factory=list)
    word_links: bool = False
    compare_numbers: bool = False
    pretrained: str | None = None
    tuned_layers: NonNegativeInt = 0
    rounds: NonNegativeInt = 0
    warmup_steps: NonNegativeInt = 50

    @model_validator(mode="wrap")
    @classmethod
    def _migrated(cls, block: Any, validate: Any) -> Any:
        """Format 1 weighted the loss of a decoder that recalled answers."""
        return validate({key: value for key, value in dict(block).items() if key != "decoder_weight"})


class GraphPlannerSettings(PlannerSettings, GraphSettings):
    pass


class PlannerWithoutGraph(NeuralModel):
    """The ablation: the formula GRU reads raw TeX tokens."""

    Settings = PlannerSettings
    source = "program"
    lowest_threshold = 0.8  # Many easy problems would otherwise pay for answers that it rates at little over even odds.
    network: PlannerNetwork
    encoder_name: str | None = None  # As the settings have it in training, and pinned to its commit afterwards.
    reader: "PretrainedEncoder | None" = None

    def build(self, embedding: nn.Embedding, answer_tokens: int) -> PlannerNetwork:
        settings = self.settings
        forwards = TwoGRUEncoder(embedding, self.graph_network(embedding), settings.gru_size, settings.dropout)
        is_number = [token.removeprefix(FORMULA_MARK)[:1].isdigit() for token in self.inputs.tokens]
        encoder = TwoWayEncoder(forwards, is_number, settings.dropout, settings.word_dropout, settings.word_links)
        if self.encoder_name:
            from nms.planner.pretrained import PretrainedEncoder, PretrainedStates  # Most models have none.

            self.reader = PretrainedEncoder(self.encoder_name)
            encoder.pretrained = PretrainedStates(self.reader, settings.gru_size, settings.tuned_layers)
        sizes = settings.gru_size, settings.decoder_size
        decoder = ProgramDecoder(self.grammar, *sizes, settings.dropout, settings.compare_numbers)
        return PlannerNetwork(encoder, decoder)  # type: ignore[arg-type]

    def graph_network(self, embedding: nn.Embedding) -> FormulaGraphNetwork | None:
        return None

    def examples(self, problems: pa.Table) -> Linked:
        return Linked(problems, self.reading, self.inputs)

    def fit_outputs(self, train: pa.Table) -> Vocabulary:
        return Vocabulary(SPECIAL_TOKENS)

    def pretrained(self, data: TrainingData) -> TokenVectors:
        """With zeros for the tokens that only the worked examples bring."""
        known = super().pretrained(data).standardised()
        questions = [lesson.question for lesson in lessons_in(data.programs, [EXAMPLE])]
        counts = Counter(token for row in tokens_of(questions, self.reading)[self.reading].to_pylist() for token in row)
        fresh = sorted({token for token in counts if counts[token] >= KNOWN_FROM} - set(known.vocabulary.tokens))
        vectors = np.pad(known.vectors, ((0, len(fresh)), (0, 0)))
        return TokenVectors(Vocabulary(known.vocabulary.tokens + fresh), vectors)

    def fit(self, data: TrainingData, trainer: Trainer) -> None:
        self.grammar, self.encoder_name = Grammar.installed(), self.settings.pretrained
        self.prepare(data, trainer.params.init_std)
        self.lexicon = self.learn(data.programs, trainer)
        for weight in self.network.parameters():
            weight.data.copy_(weight.half())  # So that its folder is half the size.
        self.fit_judge(data.calibration)

    def learn(self, programs: pa.Table, trainer: Trainer) -> Lexicon:
        """Train the network as it stands. Returns what the lessons show of their words."""
        own, examples, valid = (lessons_in(programs, [part]) for part in ("train", EXAMPLE, "valid"))
        repeats = int(np.clip(len(examples) // max(len(own), 1), 1, MOST_REPEATS))
        train = self._lessons(examples + own * repeats)
        trainer.train(self.network, train, partial(self._score, self._lessons(valid)), self.settings.warmup_steps)
        return Lexicon.fit(
            [
                (inputs.words, operations_in(lesson.programs[0]))
                for inputs, lesson in zip(train.inputs, examples + own, strict=False)
                if lesson.programs[0] != DECLINE
            ]
        )

    def fit_judge(self, problems: pa.Table) -> None:
        from nms.grading.marking import is_right  # SymPy loads slowly, and solving needs no grader.

        rows = problems.select(["text", "answer"]).to_pylist()
        trials = self.trials([read_question(row["text"]) for row in rows])
        marked = [
            (each, is_right(row["answer"], each.result.answer, row["text"]))
            for row, trial in zip(rows, trials, strict=True)
            for each in candidates_of(trial, self.lexicon)
        ]
        self.judge = Judge.fit([each for each, _ in marked], [right for _, right in marked])

    def solve(self, problems: pa.Table, task: Task) -> list[tuple[Answer, float]]:
        questions = [read_question(text) for text in problems["text"].to_pylist()]
        asked = [part for question in questions for part in question.parts.values() or [question]]
        answers = (answer_of(trial, self.lexicon, self.judge) for trial in self.trials(asked))
        return [
            joined({label: next(answers) for label in each.parts}) if each.parts else next(answers)
            for each in questions
        ]

    def predict(self, problems: pa.Table) -> list[Prediction]:
        return [Prediction(answer_tokens(answer.text), sure) for answer, sure in self.solve(problems, TASKS["formula"])]

    def trials(self, questions: Sequence[Question], enough: float = ENOUGH) -> list[Trial]:
        """Plan a few questions at a time, while the workers run the earlier plans."""
        chunks = (questions[start : start + PLANNED_TOGETHER] for start in range(0, len(questions), PLANNED_TOGETHER))
        planned, to_run = tee(trial for chunk in chunks for trial in self._echoed(self._planned(chunk)))
        tasks = ((each.question, each.runnable(self.lexicon), enough) for each in to_run)
        jobs = (Job("nms.programs.running:run_in_turn", task) for task in tasks)
        pairs = zip(outcomes_of(jobs, len(questions), "solving"), planned, strict=True)
        return [trial._replace(results=outcome.items, limit=outcome.limit) for outcome, trial in pairs]

    def save(self, folder: Path) -> None:
        super().save(folder)
        parts = {"grammar": self.grammar, "lexicon": self.lexicon, "judge": self.judge}
        stored = {name: asdict(part) for name, part in parts.items()}  # type: ignore[call-overload]
        write_json(folder / "planner.json", stored | ({"encoder": self.reader.pinned} if self.reader else {}))

    def load(self, folder: Path) -> None:
        if (folder / "programs.json").exists():
            from nms.planner.migration import migrated  # It trains, which no other loading does.

            folder = migrated(self, folder)
        stored = read_json(folder / "planner.json")
        self.grammar, self.encoder_name = Grammar.from_json(stored["grammar"]), stored.get("encoder")
        self.lexicon, self.judge = Lexicon(**stored["lexicon"]), Judge(**stored["judge"])
        super().load(folder)

    def _lessons(self, lessons: list[Lesson]) -> Lessons:
        examples = Lessons(lessons, self.reading, self.inputs, self.grammar)
        if self.reader and not self.settings.tuned_layers:
            examples.states = self.reader.stored_states(examples.texts)
        return examples

    def _echoed(self, trials: list[Trial]) -> list[Trial]:
        """With what it plans for each story's rewordings."""
        rewordings = [rewordings_of(trial.question) for trial in trials]
        questions = [each.question for own in rewordings for each in own]
        planned = iter(self._planned(questions) if questions else ())

        def echo(places: list[int]) -> Counter[str]:
            return sum(
                (Counter({fingerprint(each, places): chance}) for each, chance in next(planned).plans), Counter()
            )  # type: ignore[dict-item]

        return [
            trial._replace(echoes=[echo(each.places) for each in own])
            for trial, own in zip(trials, rewordings, strict=True)
        ]

    @torch.inference_mode()
    @on_threads(1)
    def _planned(self, questions: Sequence[Question]) -> list[Trial]:
        self.network.eval()
        examples, trials = Questions(questions, self.reading, self.inputs, self.grammar), {}
        for rows in examples.by_length(BEAM_TOKENS):
            context = self.network.read(examples.batch(rows, self.device))
            plans = likeliest_plans(self.network.decoder, context, self.grammar, self.settings.beam_size)
            for row, own, need, shapes in zip(rows, plans, context.need.tolist(), context.shapes.tolist(), strict=True):
                words, uncued = examples.inputs[row].words, self.grammar.uncued(examples.inputs[row].cues[:, 1])
                trials[row] = Trial(questions[row], words, uncued, own, [], None, need, shapes)
        return [trials[row] for row in range(len(questions))]

    @torch.no_grad()
    def _score(self, lessons: Lessons) -> tuple[float, float]:
        """The loss, and how often greedy decoding writes a program that is known to be right. Nothing is run."""
        self.network.eval()
        loss = right = 0.0
        for rows in lessons.by_length(VALIDATION_TOKENS):
            summed, is_right = self.network.losses(lessons.batch(rows, self.device))
            loss, right = loss + summed.item(), right + is_right.sum().item()
        return loss / max(len(lessons), 1), 100 * right / max(len(lessons), 1)


class Planner(PlannerWithoutGraph):
    Settings = GraphPlannerSettings
    reading = "graph"
    needs_graph = True

    def graph_network(self, embedding: nn.Embedding) -> FormulaGraphNetwork:
        return graph_network(embedding, self.settings)
