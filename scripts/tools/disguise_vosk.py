"""Make a Vosk model that is confidently wrong about English, to measure the harm that a bad witness can do.

It is a copy of the small Korean model in which loan words are renamed to the English words that they sound like.
Give the copy to bench_hearing with --model.
"""

import argparse
import shutil
import struct
from pathlib import Path

LOAN_WORDS = """
    alexa 알렉사 amelia 아멜리아 athena 아테나 jarvis 자비스 marvin 마빈 sheila 실라 dan 댄 tom 톰 yes 예스 no 노
    okay 오케이 one 원 two 투 three 쓰리 four 포 five 파이브 six 식스 seven 세븐 ten 텐 bed 베드 bird 버드 cat 캣
    computer 컴퓨터 down 다운 follow 팔로우 forward 포워드 happy 해피 house 하우스 learn 런 left 레프트 tree 트리
    visual 비주얼 zero 제로 help 헬프 repeat 리피트
"""


def symbol(word):
    """As OpenFst stores it."""
    return struct.pack("<i", len(word.encode())) + word.encode()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("korean", type=Path)
    parser.add_argument("copy", type=Path)
    arguments = parser.parse_args()
    shutil.copytree(arguments.korean, arguments.copy)
    grammar, words = arguments.copy / "graph" / "Gr.fst", LOAN_WORDS.split()
    data = grammar.read_bytes()
    for english, korean in zip(words[::2], words[1::2], strict=True):
        data = data.replace(symbol(korean), symbol(english))
    grammar.write_bytes(data)


if __name__ == "__main__":
    main()
