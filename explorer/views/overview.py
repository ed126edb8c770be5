"""Each topic's first view: any classifier, on any basis, with its posterior and boundary."""

from typing import Annotated

from explorer.evaluation.work import Work
from explorer.picture.model_picture import standard_picture, surface_panel
from explorer.picture.picture import Button, Picture
from explorer.scene.models import Logistic, WithPrior
from explorer.scene.settings import Knob

from .view import View


class Overview(View):
    title = "Explore"
    takes_basis = True
    takes_rule = True

    surface: Annotated[bool, Knob("As a surface")] = False

    def draw(self, work: Work) -> Picture:
        fitted = work.fit()
        picture = standard_picture(work, fitted)
        if work.dimensions == 2:
            picture.buttons = [
                Button("Shading", {"view.surface": False}, selected=not self.surface),
                Button("3D surface", {"view.surface": True}, selected=self.surface),
            ]
            if self.surface:
                picture.panels = [surface_panel(work, fitted)]
                picture.sentence = picture.sentence.replace(
                    "Deeper shading means a surer", "The height is the"
                )
                picture.sentence = picture.sentence.replace("The shading is", "The height is")
        spec = fitted.spec
        if isinstance(spec, WithPrior) and (spec.rule == "argmax" or work.n_classes == 2):
            picture.sliders = [work.prior_slider()]
        elif isinstance(spec, Logistic):
            picture.sliders = [work.slider("model.strength")]
        return picture
