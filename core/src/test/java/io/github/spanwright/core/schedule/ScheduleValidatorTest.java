package io.github.spanwright.core.schedule;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ScheduleValidatorTest {
  static Stream<Arguments> listValidSchedules() {
    return Stream.of(
        arguments("as it is", new ScheduleFixture()),
        arguments(
            "a task fills a gap exactly", new ScheduleFixture().withTask("wide", 11, 13, 1, 0)),
        arguments(
            "a task ends with its window",
            new ScheduleFixture().withTask("pinned", 49, 50, 2).withMakespan(50)),
        arguments(
            "transfers follow back to back",
            new ScheduleFixture().withTransfer("spare", "store", "east", 2, 3, 3, 5)),
        arguments(
            "a hop of no length overlaps nothing",
            new ScheduleFixture().withTransfer("empty", "store", "east", 1, 1, 2, 2)),
        arguments(
            "a copy is sent on before the list brings it",
            new ScheduleFixture()
                .withTransfer("spare", "east", "west", 6, 7)
                .withTransfer("spare", "store", "east", 2, 3, 3, 5)),
        arguments(
            "transfers share a link without contention",
            new ScheduleFixture()
                .withTransfer("in", "east", "west", 11, 12)
                .withTransfer("out", "east", "west", 11, 12)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("listValidSchedules")
  void acceptsValidSchedule(String name, ScheduleFixture fixture) {
    assertThatCode(() -> ScheduleValidator.validate(fixture.build())).doesNotThrowAnyException();
  }

  static Stream<Arguments> listInvalidTasks() {
    return Stream.of(
        arguments("task 'wide' is not placed", new ScheduleFixture().withoutEntry("wide")),
        arguments("task 'wide' holds no host", new ScheduleFixture().withTask("wide", 15, 17)),
        arguments("must hold 2 distinct hosts", new ScheduleFixture().withTask("wide", 15, 17, 0)),
        arguments(
            "must hold 2 distinct hosts", new ScheduleFixture().withTask("wide", 15, 17, 1, 1)),
        arguments("holds hosts of two sites", new ScheduleFixture().withTask("wide", 15, 17, 1, 2)),
        arguments(
            "outside the window of host west/0", new ScheduleFixture().withTask("pinned", 4, 5, 2)),
        arguments(
            "outside the window of host west/0",
            new ScheduleFixture().withTask("pinned", 50, 51, 2)),
        arguments("may not run at 'east'", new ScheduleFixture().withTask("pinned", 0, 2, 1)),
        arguments("takes 2 s, not 1 s", new ScheduleFixture().withTask("pinned", 5, 7, 2)),
        arguments("starts before its release", new ScheduleFixture().withTask("wide", 1, 3, 0, 1)),
        arguments(
            "starts before task 'first' ends", new ScheduleFixture().withTask("second", 7, 10, 1)),
        arguments(
            "starts before file 'in' is at 'east'",
            new ScheduleFixture().withTask("first", 3, 7, 0)),
        arguments(
            "starts before file 'in' is at 'east'",
            new ScheduleFixture().withoutEntry("in to east")),
        arguments(
            "overlaps task 'second' on east/0",
            new ScheduleFixture().withTask("wide", 10, 12, 1, 0)),
        arguments("the makespan is 20 s, not 17 s", new ScheduleFixture().withMakespan(17)),
        arguments("the makespan is 20 s, not 21 s", new ScheduleFixture().withMakespan(21)));
  }

  static Stream<Arguments> listInvalidTransfers() {
    return Stream.of(
        arguments(
            "one hop for each link",
            new ScheduleFixture().withTransfer("in", "store", "east", 1, 2)),
        arguments(
            "takes 1 s on hub -> east, not 2 s",
            new ScheduleFixture().withTransfer("in", "store", "east", 1, 2, 1, 2)),
        arguments(
            "crosses store -> hub too early",
            new ScheduleFixture().withTransfer("in", "store", "east", 0, 1, 1, 3)),
        arguments(
            "crosses hub -> east too early",
            new ScheduleFixture().withTransfer("in", "store", "east", 2, 3, 1, 3)),
        arguments(
            "crosses hub -> store too early",
            new ScheduleFixture().withTransfer("out", "east", "store", 11, 13, 11, 12)),
        arguments(
            "leaves before its files are at the source",
            new ScheduleFixture().withTransfer("out", "east", "store", 10, 12, 18, 19)),
        arguments(
            "leaves before its files are at the source",
            new ScheduleFixture()
                .withTransfer("spare", "east", "west", 9, 10)
                .withTransfer("spare", "west", "east", 10, 11)),
        arguments(
            "overlaps another on hub -> east",
            new ScheduleFixture().withTransfer("spare", "store", "east", 2, 3, 2, 4)),
        arguments(
            "file 'out' is never delivered to 'store'",
            new ScheduleFixture().withoutEntry("out to store")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"listInvalidTasks", "listInvalidTransfers"})
  void reportsViolatedRule(String expectedMessage, ScheduleFixture fixture) {
    assertThatThrownBy(() -> ScheduleValidator.validate(fixture.build()))
        .isInstanceOf(InvalidScheduleException.class)
        .hasMessageContaining(expectedMessage);
  }

  @Test
  void rejectsDuplicatePlacement() {
    ScheduleBuilder schedule =
        new ScheduleBuilder(new ScheduleFixture().build().problem()).addTask(0, 0, 1, 0);
    assertThatThrownBy(() -> schedule.addTask(0, 1, 2, 0))
        .hasMessage("task 'first' is placed twice");
  }
}
