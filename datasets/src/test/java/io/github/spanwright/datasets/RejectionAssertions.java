package io.github.spanwright.datasets;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.BadInputException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/**
 * Asserts that input is rejected with a {@code BadInputException} whose message is a single line.
 */
public final class RejectionAssertions {
  private RejectionAssertions() {}

  public static void assertRejected(ThrowingCallable call, String... expectedSubstrings) {
    assertThatThrownBy(call)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(expectedSubstrings)
        .hasMessageNotContaining("\n");
  }
}
