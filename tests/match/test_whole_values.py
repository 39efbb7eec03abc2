"""A value in prose is read to its end, so that no verdict rests on a piece of it."""

import pytest

import answermatch as am


def cases(table):
    rows = [[*line.strip().replace("\\n ", "\n").split(" | "), ""][:3] for line in table.strip().split("\n")]
    return pytest.mark.parametrize(("response", "reference", "question"), rows)


@cases(r"""
So the result is (x + 2)(x − 3). | x^2 - x - 6
The derivative is f'(x) = 2x cos(x²). | 2x\cos(x^2)
The derivative is cos x. | \cos x
It works out to 2 sin x cos x. | \sin 2x
The energy is ½mv². | \frac12 mv^2
The force is GMm/r². | \frac{GMm}{r^2}
The height reached is v² sin²θ / (2g). | \frac{v^2\sin^2\theta}{2g}
The volume is 4/3 π r³. | \frac43\pi r^3
The period is T = 2π√(L/g). | 2\pi\sqrt{L/g}
The value is log₂(5). | \log_2 5
The running time is O(n log n). | O(n \log n)
The circle is (x − 1)² + (y + 2)² = 9. | (x-1)^2+(y+2)^2=9
There are 6.9 \cdot 10^{4} mol in all. | 69000 mol
The amplitude is the sum of the two amplitudes, or 15 + 15 = 30. | 30
Επομένως, κερδίζει 18 δολάρια την ημέρα. | 18
速度为 3×10^8 米/秒。 | 3e8 m/s
Hra byla vydána v únoru 2013. | Únor 2013 | Kdy byla hra vydána?
Он родился в феврале 1913 года. | February 1913
The speed is 60 miles an hour. | 60 mph
She makes 18 dollars a day. | $18
The torque is 15 newton-metres. | 15 N·m
It used 3 kilowatt-hours. | 10.8 MJ
The load is 3 metric tons. | 3000 kg
The peak is at 1700 cm-1. | 1700 cm^{-1}
The molality is 0.5 m. | 0.5 mol/kg
The population is 8 bn. | 8 billion
He is 6'2" tall. | 6 ft 2 in
She was 11 years and 302 days old. | 11 years 302 days
It took 3 hours, 2 minutes, and 24 seconds. | 3:02:24
The pressure is 1.18 × 10^5 Pa. | 1.18 | What is the pressure? (Unit: 10 ^ 5 Pa)
500 ppm | 0.05%
5 mg/kg | 5 ppm
50 basis points | 0.5 percentage points
9600 bps | 9.6 kbps
100 yuan | ¥100
one in four | 25%
It was built in the nineteenth century. | 19th century
It was in the mid-1950s. | 1950s
12:30:45.5 | 12:30:45.50
September 23, 2021 to March 13, 2022 | 23 September, 2021 to 13 March, 2022
9 am to 5 pm | 09:00-17:00
<answer>3 red, 4 blue</answer> | 4 blue and 3 red
<answer>True, False, True</answer> | T, F, T
<answer>2-a, 1-c, 3-b</answer> | 1: c, 2: a, 3: b
Thought: 1887 was the start.\n Action: Finish[1889] | 1889
The answer is:\n > Paris | Paris
C → A → B → D | C-A-B-D
World War 1 | World War I
""")
def test_the_whole_value_is_correct(response, reference, question):
    assert am.grade(response, reference=reference, question=question).status == "correct"


@cases(r"""
The count is 4 n log n. | 4
The work done is W = 3 nRT ln(V₂/V₁). | 3
The volume is 4/3 π r³. | \frac43\pi
It is 5 km south. | 5 km north
It was 30% less. | 30% more
The rate is 5 per hour. | 5 per minute
5.5% per quarter | 5.5% per year
100 yuan | 100 yen
It was built in the 12th century BC. | 12th century AD
44 BC | 44 AD
12:30:45.5 | 12:30:45.7
It ran from 9 August 1979 to 7 August 1983. | August 9, 1979 - August 8, 1983
It opened in December 1896. | December 25, 1896 | On what day, month and year did it open?
<answer>4 red, 3 blue</answer> | 4 blue and 3 red
<answer>18 protons, 17 neutrons</answer> | 17 protons, 18 neutrons
<answer>True, True, False</answer> | T, F, T
<answer>A-1, B-3, C-2</answer> | A-3, B-1, C-2
Speed: 4 m/s\n Tension: 12 N\n Direction: right | 4 m/s, 12 N, to the left
1-3-2-4 | 1-2-3-4
e4 e5 | e5 e4
110 | 0110 | Give the 4-bit pattern.
A-C-B-D | A-B-C-D
Compounds 1, 3, 4 and 6 | 1, 3 and 6
192.168.1.1 | 192.168.1.10
3.1 | 3.10 | Which version added it?
2134 | 02134 | What is the ZIP code?
patch 6.88c | 6.88b | Which version was it?
B flat | B | Which key is it in?
FY2021 | FY2022
There are 5! ways. | 5
The answer is 2 to the 10th. | 2
It is half of 40. | 40
As of my last update in 2023, I have no record of this. | 2023 | When was the law passed?
Thought: the capital may be Paris.\n Action: Finish[Lyon] | Paris
""")
def test_a_piece_of_the_value_is_not_accepted(response, reference, question):
    assert not am.grade(response, reference=reference, question=question).correct


@cases(r"""
It ran from 9 August 1979 to 8 August 1983. | August 9, 1979 - August 8, 1983
It opened in 1896. | December 25, 1896 | In which year did it open?
The ratio of boys to girls is 3 to 5. | 3/5
Speed: 4 m/s\n Tension: 12 N\n Direction: left | 4 m/s, 12 N, to the left
Although I cannot confirm it, the author was Mary Shelley. | Mary Shelley | Who wrote it?
Vastaus on 3,5 metriä. | 3.5
88 | 88.0 | Which version added it?
""")
def test_a_match_among_words_is_accepted(response, reference, question):
    assert am.grade(response, reference=reference, question=question).correct


@cases(r"""
a choir or chorus | choir
XIV | 14
quarter past three | 3:15
It is halved. | 1/2
Nobody was injured. | 0
Byla vyřazena ve druhém týdnu soutěže. | 2 | V jakém týdnu byla vyřazena?
7-5, 6-4 | 6-4, 6-4
""")
def test_a_value_that_we_cannot_read_proves_nothing(response, reference, question):
    assert am.grade(response, reference=reference, question=question).status == "undecided"


def test_a_later_option_letter_is_no_number():
    assert am.grade("The closest answer is J.", reference="0.05").state == "wrong_mode"


def test_answers_to_something_mark_no_answer():
    assert not am.read("The two answers to it are hope and despair, say scholars.").marked
