"""The conventional way to show a boundary in Streamlit, which the benchmarks compare ours with."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

POINTS, GRID = 300, 200

noise = st.slider("Label noise", 0.0, 0.5, 0.0, 0.005)

random = np.random.RandomState(0)
y = np.arange(POINTS) % 2
X = random.standard_normal((POINTS, 2)) + np.outer(2 * y - 1, [1.5, 0.5])
flipped = random.permutation(POINTS)[: round(noise * POINTS)]
y[flipped] = 1 - y[flipped]
model = LinearDiscriminantAnalysis().fit(X, y)

axis = np.linspace(-5, 5, GRID)
grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
posterior = model.predict_proba(grid)[:, 1].reshape(GRID, GRID)

figure = go.Figure(go.Contour(x=axis, y=axis, z=posterior, colorscale="RdBu", opacity=0.6))
for label in (0, 1):
    figure.add_scatter(x=X[y == label, 0], y=X[y == label, 1], mode="markers", showlegend=False)
st.plotly_chart(figure)
