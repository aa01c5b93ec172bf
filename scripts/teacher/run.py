"""A run's threads and its timetable. First the teacher plays and learns, while the students follow
it on the same batches. Then it stands still, and all the cores go to the students."""
import argparse
import random
import threading
import time
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

import torch

from teacher.batch import Batch
from teacher.games import FAMILIES, Decoder, Samples, Table
from teacher.loss import PARTS
from teacher.school import School

HELD_OUT_SHARE, EXAM_BATCHES, REPORT_SECONDS = 0.02, 16, 30
WINDOW = 0.6  # The newest share of the samples, which the teacher learns from.
WARM_UP, COOL_DOWN = 60, 0.35  # In seconds, and as a share of the time for play.
# At the very end only biases and heads move, and make up for how the weights were rounded.
SETTLING = 0.04


class Run:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, seed = options, options.seed << 16
        self.school = School(options.folder, options.width, options.blocks, options.students,
                             options.rows)
        # More than the cores, since a table waits while its batch is judged.
        self.tables = [Table(self.school.teacher, options.table_rows, seed + number, options.nodes,
                             options.label_lambda, options.polish)
                       for number in range(options.threads + options.threads // 8)]
        self.decoders = [Decoder(options.rows, seed + number) for number in range(options.threads)]
        self.examiner = Decoder(options.rows, seed)
        self.samples, self.held_out = Samples(), Samples()
        for path in sorted(options.folder.glob("*.samples")):
            self.samples.add(path.read_bytes())
        self.unsaved: list[bytes] = []
        self.studied, self.taught = round(options.reuse * len(self.samples)), 0
        self.stopped = threading.Event()
        self.start = time.monotonic()

    def seconds(self) -> float:
        return time.monotonic() - self.start

    def is_before(self, seconds: float) -> bool:
        return self.seconds() < seconds and not self.stopped.is_set()

    def play(self, table: Table) -> None:
        while self.is_before(self.options.play):
            ended = table.advance()
            if random.random() < HELD_OUT_SHARE:
                self.held_out.add(ended)
            elif ended:
                self.samples.add(ended)
                self.unsaved.append(ended)

    def teach(self, family: int, batch: Batch, rate: float, plain_rate: float) -> None:
        batch.rates[0], batch.rates[1] = rate, plain_rate
        self.school.lessons[family].run(batch)
        self.taught += batch.layout.positions

    def study(self, decoder: Decoder) -> None:
        options, families = self.options, self.samples.families
        while self.is_before(options.play):
            if self.studied >= options.reuse * len(self.samples):
                time.sleep(0.05)
                continue
            family = decoder.random.choices(range(len(families)), list(map(len, families)))[0]
            batch = decoder.draw(families[family], WINDOW)
            self.studied += batch.layout.positions
            warmth = min(self.seconds() / WARM_UP, 1)
            left = max(1 - self.seconds() / options.play, 0)
            batch.rates[:] = options.rate * min(warmth, 0.15 + left / COOL_DOWN)
            self.school.study.run(batch)
            self.teach(family, batch, warmth * options.student_rate, warmth * options.student_rate)

    def distil(self, decoder: Decoder, family: int) -> None:
        options, end = self.options, self.options.play + self.options.distil
        while self.is_before(end) and self.samples.families[family]:
            batch = decoder.draw(self.samples.families[family], 1, with_detours=True)
            left = max(end - self.seconds(), 0) / options.distil
            self.teach(family, batch, options.student_rate * max(left - SETTLING, 0),
                       options.student_rate * left)

    def learn(self, number: int) -> None:
        if number <= self.options.threads // 3:
            self.study(self.decoders[number])
        while self.is_before(self.options.play):
            time.sleep(0.2)
        self.distil(self.decoders[number], number % len(FAMILIES))

    def save(self) -> None:
        self.school.save()
        if games := [self.unsaved.pop() for _ in range(len(self.unsaved))]:
            number = len(list(self.options.folder.glob("*.samples")))
            unfinished = self.options.folder / "samples.part"
            unfinished.write_bytes(b"".join(games))
            unfinished.replace(self.options.folder / f"{number:06}.samples")

    def report(self) -> None:
        print(f"{self.seconds():.0f} s: {sum(table.games for table in self.tables)} games,",
              f"{sum(table.evaluations for table in self.tables)} evaluations,",
              f"{len(self.samples)} samples, {self.studied} studied, {self.taught} taught")
        names = ["teacher", *map(str, self.options.students)]
        for name, samples, exam in zip(FAMILIES, self.held_out.families, self.school.exams):
            losses, positions = torch.zeros(EXAM_BATCHES, 1 + len(names), len(PARTS)), 0
            for result in losses if samples else []:
                batch = self.examiner.draw(samples, WINDOW / 2)
                exam.run(batch, result)
                positions += batch.layout.positions
            shipped, *others = losses.sum(0) / max(positions, 1)
            print(f"  {name}: shipped", *(f"{part:.3f}" for part in shipped), end="")
            for title, loss in zip(names, others):
                print(f"; {title}", *(f"{part:+.3f}" for part in loss - shipped), end="")
            print(flush=True)

    def finish(self) -> None:
        print("Held-out losses:", ", ".join(PARTS))
        with ThreadPoolExecutor(len(self.tables) + len(self.decoders)) as threads:
            running = {*(threads.submit(self.play, table) for table in self.tables),
                       *(threads.submit(self.learn, each) for each in range(len(self.decoders)))}
            try:
                while running:
                    ended, running = wait(running, REPORT_SECONDS, FIRST_EXCEPTION)
                    for thread in ended:
                        thread.result()
                    self.save()
                    self.report()
            finally:
                self.stopped.set()
