package io.github.spanwright.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.heuristics.streaming.Mappers;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TimeLimitTest {
  private static final Problem PROBLEM = Datasets.load("overlap[tasks=20,files=5]");

  /** Labels its schedule with the time limit that it received. */
  private record LimitRecordingScheduler(String name) implements Scheduler {
    @Override
    public Scheduler withTimeLimit(Duration limit) {
      return new LimitRecordingScheduler(limit.toString());
    }

    @Override
    public Schedule schedule(Problem problem, Progress progress) {
      return Heuristics.named("mct").schedule(problem).withHeuristic(name);
    }
  }

  @Test
  void passesLimitToScheduler() {
    Scheduler scheduler = new LimitRecordingScheduler("unlimited");
    assertThat(new TimeLimit(600).schedule(scheduler, PROBLEM, Progress.SILENT).heuristic())
        .isEqualTo("PT10M");
    assertThat(TimeLimit.NONE.schedule(scheduler, PROBLEM, Progress.SILENT).heuristic())
        .isEqualTo("unlimited");
  }

  @Test
  void bestMapperReturnsMappingUnderMinimalLimit() {
    Problem problem = Datasets.load("stream-10");
    assertThat(Mappers.named("best").withTimeLimit(Duration.ofNanos(1)).map(problem).frameRate())
        .isGreaterThanOrEqualTo(Mappers.named("greedy").map(problem).frameRate());
  }
}
