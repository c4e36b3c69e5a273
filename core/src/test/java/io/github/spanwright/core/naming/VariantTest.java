package io.github.spanwright.core.naming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.BadInputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VariantTest {
  private static final Registry<Integer> REGISTRY =
      new Registry<>(
          "heuristic",
          List.of(
              new Registry.Entry<>("min-min", List.of("window"), "", 1),
              new Registry.Entry<>("mct", List.of(), "", 2)));

  @Test
  void parsesNameWithOptions() {
    Variant variant = Variant.parse(" Threshold[Spread = 6e1, share=0.5] ");
    assertThat(variant).hasToString("threshold[spread=6e1,share=0.5]");
    assertThat(variant.integer("spread", 0, 0)).isEqualTo(60);
    assertThat(variant.getDouble("share", 0)).isEqualTo(0.5);
    assertThat(variant.integer("home", 7, 0)).isEqualTo(7);
    assertThat(Variant.parse("mct[]")).hasToString("mct");
  }

  @Test
  void splitsListOutsideBrackets() {
    assertThat(Variant.splitList("a,b[x=1,y=2],,c")).containsExactly("a", "b[x=1,y=2]", "c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "a[", "a]", "[x=1]", "a[x]", "a[x=1,]", "a[x=1,X=2]", "a[x=1]b", "a[x=1=2]"})
  void rejectsInvalidSyntax(String text) {
    assertThatThrownBy(() -> Variant.parse(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("name[key=value,...]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1.5", "3e9", "1e999999999", "ten", ""})
  void rejectsInvalidInteger(String value) {
    assertThatThrownBy(() -> Variant.parse("a[n=" + value + "]").integer("n", 1, 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("a: n must be an integer", "'" + value + "'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1", "NaN", "1e999"})
  void rejectsNegativeOrNonFiniteNumber(String value) {
    assertThatThrownBy(() -> Variant.parse("a[x=" + value + "]").getDouble("x", 1))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void resolvesFactoryByName() {
    assertThat(REGISTRY.getNames()).containsExactly("min-min", "mct");
    assertThat(REGISTRY.resolveFactory(Variant.parse("Min-Min[window=3]"))).isEqualTo(1);
    assertThat(REGISTRY.findEntry("met")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      minmin             | unknown heuristic 'minmin'; did you mean 'min-min'?
      annealing          | unknown heuristic 'annealing'; choose from min-min, mct
      min-min[windw=2]   | unknown min-min option 'windw'; did you mean 'window'?
      mct[window=2]      | unknown mct option 'window'
      """)
  void suggestsClosestName(String input, String expectedMessage) {
    assertThatThrownBy(() -> REGISTRY.resolveFactory(Variant.parse(input)))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(expectedMessage);
  }
}
