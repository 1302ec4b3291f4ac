from pathlib import Path

SAMPLE = Path(__file__).parent / "data" / "sample.sg"
