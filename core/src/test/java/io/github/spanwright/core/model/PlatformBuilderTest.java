package io.github.spanwright.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.spanwright.core.BadInputException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PlatformBuilderTest {
  @Test
  void indexesHostsAcrossPoolsAndSites() {
    Platform platform =
        Platform.builder()
            .site("a", Pool.of(2, 1), Pool.of(0, 9), Pool.of(1, 3))
            .site("store")
            .site("b", Pool.of(2, 5))
            .home("store")
            .build();
    List<Host> hosts =
        IntStream.range(0, platform.getHostCount()).mapToObj(platform::host).toList();

    assertThat(hosts).extracting(Host::toString).containsExactly("a/0", "a/1", "a/2", "b/0", "b/1");
    assertThat(hosts.stream().mapToInt(platform::host)).containsExactly(0, 1, 2, 3, 4);
    assertThat(
            IntStream.range(0, 5)
                .mapToDouble(hostIndex -> platform.pool(platform.getPoolOfHost(hostIndex)).speed()))
        .containsExactly(1.0, 1.0, 3.0, 5.0, 5.0);
    assertThat(platform.getComputeSiteIndexes()).containsExactly(0, 2);
    assertThat(platform.home()).isEqualTo(1);
    assertThatThrownBy(() -> platform.host(new Host("a", 3)))
        .hasMessageContaining("a/3 does not exist");
  }

  private static Arguments createCase(String expectedMessage, Consumer<PlatformBuilder> mutation) {
    return arguments(expectedMessage, mutation);
  }

  static Stream<Arguments> listInvalidPlatforms() {
    return Stream.of(
        createCase("two sites or routers have the id 'a'", builder -> builder.router("a")),
        createCase("unknown site 'hub'", builder -> builder.home("hub")),
        createCase(
            "speed must be a finite number above 0, not 0.0",
            builder -> builder.site("c", Pool.of(1, 0))),
        createCase("count must be 0 or more", builder -> builder.site("c", Pool.of(-1, 1))),
        createCase(
            "until must be at or after from",
            builder -> builder.site("c", Pool.of(1, 1).withFrom(5).withUntil(4))),
        createCase(
            "the limit is 4000000",
            builder ->
                builder.site("c", Pool.of(Integer.MAX_VALUE, 1), Pool.of(Integer.MAX_VALUE, 1))),
        createCase("link 'a' to 'b': bandwidth must be", builder -> builder.link("a", "b", 0)),
        createCase(
            "latency must be", builder -> builder.link(Link.between("a", "b", 1).withLatency(-1))),
        createCase("joins a node to itself", builder -> builder.link("a", "a", 1)),
        createCase("did you mean 'hub'?", builder -> builder.link("a", "hob", 1)),
        createCase("two links give the channel", builder -> builder.link("hub", "a", 1)),
        createCase("must lead from one site to another", builder -> builder.route("a", "hub")),
        createCase("from 'a' to 'b', but no link does", builder -> builder.route("a", "b")),
        createCase("passes a node twice", builder -> builder.route("a", "hub", "a", "hub", "b")),
        createCase(
            "the same ends as another",
            builder -> builder.route("a", "hub", "b").route("a", "hub", "b")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("listInvalidPlatforms")
  void rejectsInvalidPlatform(String expectedMessage, Consumer<PlatformBuilder> mutation) {
    PlatformBuilder platform =
        Platform.builder()
            .site("a")
            .site("b")
            .router("hub")
            .link("a", "hub", 1)
            .link("hub", "b", 1);
    assertThatThrownBy(
            () -> {
              mutation.accept(platform);
              platform.build();
            })
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(expectedMessage);
  }

  @Test
  void rejectsPlatformWithoutSites() {
    assertThatThrownBy(Platform.builder().router("hub")::build)
        .hasMessageContaining("at least one site");
  }
}
