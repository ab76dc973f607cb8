"""Make the blank, silent film that keeps a phone's screen lit where there is no wake lock."""

from pathlib import Path

import av
import numpy as np

FILM = Path(__file__).resolve().parents[2] / "igroskaz" / "web" / "pictures" / "awake.mp4"
SECONDS = 6
SIDE_PIXELS = 16
SAMPLE_RATE = 8000


def main() -> None:
    with av.open(str(FILM), "w", options={"movflags": "faststart"}) as film:
        picture = film.add_stream("h264", rate=1, options={"profile": "baseline"})
        picture.width = picture.height = SIDE_PIXELS
        sound = film.add_stream("aac", rate=SAMPLE_RATE, layout="mono")
        blank = np.zeros((SIDE_PIXELS, SIDE_PIXELS, 3), np.uint8)
        for _ in range(SECONDS):
            film.mux(picture.encode(av.VideoFrame.from_ndarray(blank, format="rgb24")))
        samples = np.zeros((1, SECONDS * SAMPLE_RATE), np.float32)
        silence = av.AudioFrame.from_ndarray(samples, format="fltp", layout="mono")
        silence.sample_rate = SAMPLE_RATE
        film.mux([*sound.encode(silence), *sound.encode(None), *picture.encode(None)])


if __name__ == "__main__":
    main()
