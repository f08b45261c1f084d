"""The `sklearn` peer behind FastAPI, for uvicorn to run. PEER_MODEL names the pickled pipeline.

It gives only each text's label, and predicts on the event loop, which is quicker than FastAPI's thread pool.
"""

import os
import pickle
from pathlib import Path

from fastapi import FastAPI

pipeline = pickle.loads(Path(os.environ["PEER_MODEL"]).read_bytes())


async def predict(body: dict[str, list[str]]) -> dict[str, list[dict[str, str]]]:
    return {"predictions": [{"label": str(label)} for label in pipeline.predict(body["texts"])]}


app = FastAPI()
app.post("/v1/predict")(predict)
