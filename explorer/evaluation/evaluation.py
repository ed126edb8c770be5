"""A scene with what follows from it. Views draw from this."""

from dataclasses import replace

from classifiers import Classifier
from explorer.scene.model import Model
from explorer.scene.scene import Scene
from explorer.scene.sources import Columns, Uploaded

from .cache import PREVIEWS, SHARED, Cache
from .data import Data
from .fitted import Fitted
from .fitting import assess, fit
from .plot import Plot, Style
from .sample import Sample
from .upload import Upload


class Evaluation:
    """It holds the whole scene, so it is no key: cached functions take its `data` or its `plot`.

    A preview is a frame in mid-gesture, which may leave slow results to the release.
    """

    def __init__(self, scene: Scene, upload: Upload | Sample | None = None, is_preview: bool = False) -> None:
        self.scene, self.is_preview = scene, is_preview
        cache = PREVIEWS if is_preview else SHARED
        if isinstance(scene.data, Uploaded):
            cache = upload.cache if isinstance(upload, Upload) else Cache(50)
        is_given = any(model.is_given(scene.data) for model in scene.models)
        source = scene.data
        if isinstance(source, Columns) and not scene.view.takes_slice:
            source = source.as_plotted
        self.data = Data(source, scene.edits, is_given, upload, cache)
        style = Style(
            is_stretched=scene.view.fills_plot and isinstance(source, Columns),
            favours_equal=scene.view.compares_directions,
            favours_scores=scene.view.plots_scores and scene.report.plot == "scores",
        )
        self.plot = Plot(self.data, scene.window, style, is_preview)

    def on(self, scene: Scene) -> "Evaluation":
        """That of another scene, with the same upload."""
        other, earlier = Evaluation(scene, self.data.upload, self.is_preview), self.data.earlier or self.data
        # An upload's rows come anew with each preview, so their earlier fit would too.
        if (
            other.data.cache is PREVIEWS
            and other.data.source == earlier.source
            and scene.edits != earlier.edits
        ):
            other.data.earlier = earlier
        return other

    def fit(self, spec: Model | None = None) -> Fitted:
        """`spec`, or the scene's model, fitted on the training points and judged by the scene's decision."""
        return fit(self.data, spec or self.scene.model, self.scene.decision)

    def assess(self, model: Classifier, spec: Model, title: str) -> Fitted:
        """A model whose parameters were set by other means than a fit, judged by the scene's decision.

        It takes the plotted features. `spec` gives its working, so it holds the settings that are in force.
        """
        return replace(assess(self.data, model, spec, title), decision=self.scene.decision)
