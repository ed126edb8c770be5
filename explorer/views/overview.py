"""Each topic's first view: any classifier, on any basis, with its posterior and boundary."""

from typing import Annotated

from explorer.evaluation.evaluation import Evaluation
from explorer.picture.model_picture import boundary_sentence, model_picture, surface_panel
from explorer.picture.picture import Button, Picture
from explorer.picture.sliders import model_sliders
from explorer.scene.settings import Knob

from .view import View


class Overview(View):
    takes_basis = True
    takes_slice = True
    takes_rule = True

    surface: Annotated[bool, Knob("As a surface")] = False

    def draw(self, evaluation: Evaluation) -> Picture:
        plot = evaluation.plot
        fitted = evaluation.fit()
        picture = model_picture(plot, fitted)
        if evaluation.data.dimensions == 2:
            picture.buttons = [
                Button("Shading", {"view.surface": False}, selected=not self.surface),
                Button("3D surface", {"view.surface": True}, selected=self.surface),
            ]
            if self.surface:
                picture.panels = [surface_panel(plot, fitted)]
                height = "the posterior" if fitted.probabilistic else "a score, not a probability"
                picture.sentence = f"{boundary_sentence(plot, fitted)} The height is {height}."
        picture.sliders = model_sliders(evaluation)
        return picture
