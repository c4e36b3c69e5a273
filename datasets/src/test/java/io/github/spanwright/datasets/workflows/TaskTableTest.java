package io.github.spanwright.datasets.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaskTableTest extends ReaderTestBase {
  @Test
  void readsIdAndWorkHeaderAsTaskTable() {
    Workflow workflow = readWorkflow("id,work\n1,5\n2,6\n");
    assertThat(workflow.tasks()).extracting(Task::work).containsExactly(5.0, 6.0);
    assertThat(workflow.hasTimes(0)).isFalse();
  }

  @Test
  void parsesTableVariantsToSameTasks() {
    for (String table :
        List.of(
            "id,runtime,parents,inputs\nload it,90,,\nb,1.5,,\nc,3,load it;b,x:1500 y:2\n",
            "My plan\r\n\r\nTask ID;Run Time (s);Depends on;Input files\r\nload it;00:01:30;-;\r\n;;;\r\nb;1,5\r\nc;3;load it, b;x: 1.5 kB | y=2\r\n",
            "Inputs\tParents\tName\tDuration [ms]\n\t\tload it\t90000\n\t\tb\t1500\nx:1500,y:2\tload it,b\tc\t3000")) {
      Workflow workflow = readWorkflow(table);
      assertThat(workflow.tasks()).extracting(Task::work).containsExactly(90.0, 1.5, 3.0);
      assertThat(getParentIds(workflow, "c")).containsExactly("load it", "b");
      assertThat(formatInputs(workflow, "c")).containsExactly("x:1500", "y:2");
    }
  }

  @Test
  void rejectsAmbiguousOrMalformedTables() {
    assertReadRejected("id,runtime,parnets\na,1,\n", "line 1", "did you mean 'parents'");
    assertReadRejected("id,runtime,duration\na,1,2\n", "line 1", "two columns");
    assertReadRejected("id,runtime,parents\na,1,\nb,1,\nc,1,a,b\n", "line 4", "quotes");
    assertReadRejected("id,runtime\na,1\nThe end\n", "line 3", "only cell in its row");
    assertReadRejected("id,runtime\na,soon\n", "line 2", "'soon'");
    assertReadRejected("id,runtime\na,1\nTotal,1\n", "line 3", "summary");
    assertReadRejected("id;runtime;inputs\na;1;f:1,500\n", "line 2", "'1,500'");
  }
}
