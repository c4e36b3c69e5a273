package io.github.spanwright.datasets.format;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.datasets.text.InputFile;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads a file that contains either a schedule or a mapping. The file may be a pipe. */
public final class PlanFileReader {
  private static final Pattern MAPPING_PATTERN =
      Pattern.compile("\"frameRate\"\\s*:|\"format\"\\s*:\\s*\"spanwright-mapping/");

  private PlanFileReader() {}

  /**
   * Reads the file like {@link ScheduleFile} or {@link MappingFile}, and passes the contents to the
   * matching handler.
   *
   * @param <T> the result type of the handlers
   * @param scheduleHandler called if the file contains a schedule
   * @param mappingHandler called if the file contains a mapping
   * @param path the file
   * @param problem the problem
   * @return the handler's result
   */
  public static <T> T read(
      Path path,
      Problem problem,
      Function<Schedule, T> scheduleHandler,
      Function<Mapping, T> mappingHandler) {
    return InputFile.<Supplier<T>>read(
            path,
            file -> {
              if (MAPPING_PATTERN.matcher(file.peekHead()).find()) {
                Mapping mapping = MappingFile.read(file, problem);
                return () -> mappingHandler.apply(mapping);
              }
              Schedule schedule = ScheduleReader.read(file, problem);
              return () -> scheduleHandler.apply(schedule);
            })
        .get();
  }
}
