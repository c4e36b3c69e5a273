package io.github.spanwright.spark;

import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;

/**
 * Uses Spark's cluster scheduler with executors that the test starts. The daemons of a standalone
 * cluster could also start them, but always run a web UI.
 */
public final class ManualClusterManager implements ExternalClusterManager {
  /** {@code spark-submit} accepts only master URLs with certain prefixes, such as {@code local}. */
  static final String MASTER = "local-processes";

  @Override
  public boolean canCreate(String master) {
    return master.equals(MASTER);
  }

  @Override
  public TaskScheduler createTaskScheduler(SparkContext spark, String master) {
    return new TaskSchedulerImpl(spark);
  }

  @Override
  public SchedulerBackend createSchedulerBackend(
      SparkContext spark, String master, TaskScheduler scheduler) {
    return new CoarseGrainedSchedulerBackend((TaskSchedulerImpl) scheduler, spark.env().rpcEnv());
  }

  @Override
  public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
    ((TaskSchedulerImpl) scheduler).initialize(backend);
  }
}
