"""Train a language model with TRL's GRPO, rewarding its arguments. Needs `pip install trl`.

python examples/train_grpo.py HuggingFaceTB/SmolLM2-135M-Instruct 100
"""

import sys

import torch
from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

from proofsweeper import Rules, positions, trl_reward

model, steps = sys.argv[1], int(sys.argv[2])
rows = [
    position | {"prompt": [{"role": "user", "content": position["prompt"]}]}
    for position in positions(max(steps, 8), Rules(5, 5, 5), task="argument", level=[1, 2])
]
settings = GRPOConfig(
    output_dir="grpo",
    max_steps=steps,
    num_generations=4,
    per_device_train_batch_size=4,
    max_completion_length=128,
    logging_steps=1,
    use_cpu=not torch.cuda.is_available(),
)
GRPOTrainer(model, trl_reward, settings, Dataset.from_list(rows)).train()
