package io.github.spanwright.heuristics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.heuristics.batch.InOrderScheduler;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeuristicProviderLoaderTest {
  private final ClassLoader originalClassLoader = Thread.currentThread().getContextClassLoader();
  @TempDir private Path classPathDirectory;

  public static class ValidProvider implements HeuristicProvider {
    @Override
    public String name() {
      return "mine";
    }

    @Override
    public String summary() {
      return "assigns tasks randomly";
    }

    @Override
    public List<String> options() {
      return List.of("depth");
    }

    @Override
    public Scheduler create(Variant variant, long seed) {
      return InOrderScheduler.workqueue(variant + " " + seed, seed);
    }
  }

  public static class DuplicateNameProvider extends ValidProvider {
    @Override
    public String name() {
      return "min-min";
    }
  }

  public static class UppercaseNameProvider extends ValidProvider {
    @Override
    public String name() {
      return "MINE";
    }
  }

  private void registerProvider(String nestedClass) throws IOException {
    Path servicesDirectory =
        Files.createDirectories(classPathDirectory.resolve("META-INF/services"));
    Files.writeString(
        servicesDirectory.resolve(HeuristicProvider.class.getName()),
        getClass().getName() + "$" + nestedClass);
    URL[] classPath = {classPathDirectory.toUri().toURL()};
    Thread.currentThread()
        .setContextClassLoader(new URLClassLoader(classPath, originalClassLoader));
  }

  @AfterEach
  void restoreClassLoader() {
    Thread.currentThread().setContextClassLoader(originalClassLoader);
  }

  @Test
  void listsProviderLastAndPassesOptionsAndSeed() throws IOException {
    registerProvider("ValidProvider");
    assertThat(Heuristics.getRegistry().getNames()).contains("min-min").endsWith("mine");
    assertThat(Heuristics.named("Mine[depth=3]", 7).name()).isEqualTo("mine[depth=3] 7");
    assertThatThrownBy(() -> Heuristics.named("mine[dept=3]")).hasMessageContaining("'depth'?");
    assertThatThrownBy(() -> Heuristics.named("mune")).hasMessageContaining("'mine'?");
  }

  @ParameterizedTest
  @CsvSource({
    "DuplicateNameProvider, another heuristic is named 'min-min'",
    "UppercaseNameProvider, write 'MINE' in lower-case",
    "Missing, cannot load a heuristic"
  })
  void reportsInvalidProviderWithoutAffectingBuiltIns(String provider, String expectedMessage)
      throws IOException {
    registerProvider(provider);
    assertThatThrownBy(Heuristics::getRegistry)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(provider, expectedMessage);
    assertThat(Heuristics.named("min-min").name()).isEqualTo("min-min");
  }
}
