"""Workers whose forecasts do not depend on how fast the machine is."""

from multiprocessing.context import SpawnProcess

from bot.worker.jobs import forecasting


def steady_the_forecasts():
    """Few runs, and time enough that a busy machine makes as many as an idle one."""
    forecasting.FORECAST_RUNS = 100
    forecasting.FORECAST_SECONDS = 10


class SteadyProcess(SpawnProcess):
    """For Windows, where a worker cannot be forked from a process that is steady already."""

    def run(self):
        steady_the_forecasts()
        super().run()
