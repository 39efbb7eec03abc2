"""Accents, states, vectors and signs that physics and statistics write."""

import pytest

import answermatch as am
from tests.match.test_notation import grade


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"\dot{\theta}^2 m r", r"m r\dot\theta^2"),
        (r"\ddot\theta = -\frac{g}{L}\sin\theta", r"\ddot{\theta} + \frac{g}{L} \sin\theta = 0"),
        (r"\mathbf{F}_e = qE", "F_e = Eq"),
        (r"v^2_0 / 2", r"0.5 v_0^2"),
        (r"\frac{p^*}{2m}", r"\frac{1}{2m}p^{*}"),
        (r"2k^{\prime 2}", "k'^2 + k'k'"),
        (r"\sqrt{\frac{GM_{\odot}}{R}}", r"\sqrt{GM_\odot/R}"),
        (r"\frac{\langle E^2\rangle - \langle E\rangle^2}{kT}", r"\frac{1}{kT}(\overline{E^2} - \bar{E}^2)"),
        (r"\frac{|0\rangle+|1\rangle}{\sqrt2}", r"\frac{1}{\sqrt{2}}|0\rangle + \frac{1}{\sqrt{2}}|1\rangle"),
        (r"2\langle a|H|b\rangle", r"\langle a|H|b\rangle \cdot 2"),
        (r"T_\mu^{max} = \frac{E}{2}", "E/2"),
        (r"E^\circ_{\text{cell}} = +1.10\,\mathrm{V}", "1.1 V"),
        (r"[\mathrm{H^+}] = 1.0\times 10^{-3}\,\mathrm{M}", "0.001 M"),
        ("R^2 = 0.81", "0.81"),
        (r"\angle ABC = \frac{\pi}{6}", r"30^{\circ}"),
        (r"30^\circ 15^{\prime}", r"30.25^\circ"),
        (r"45 \text{ degrees}", r"\pi/4"),
        (r"\frac{1}{3}(1, 2, 2)", r"(\frac13,\frac23,\frac23)"),
        (r"-2\langle 1, 2 \rangle", "(-2,-4)"),
        (r"2\hat{\mathbf{i}} - \hat{\mathbf{k}}", r"\langle 2, 0, -1\rangle"),
        (r"(x,y) \in \{(1,2),(2,1)\}", "(2,1),(1,2)"),
        ("Q^* = 20, P^* = 10", "P = 10, Q = 20"),
        (r"\text{Option 2: } 10^{-4} \text{ eV}", r"10^{-4} \, \text{eV}"),
    ],
)
def test_one_formula_in_two_notations_is_correct(answer, reference):
    assert grade(answer, reference).status == "correct"


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"\ddot\theta = \frac{g}{L}\sin\theta", r"\ddot{\theta} + \frac{g}{L} \sin\theta = 0"),
        (r"\ddot{\theta} m r", r"m r\dot\theta"),
        (r"x\dot{y}", r"\dot{x}y"),
        (r"\langle E\rangle^2 - \langle E^2\rangle", r"\langle E^2\rangle - \langle E\rangle^2"),
        (r"\frac{|0\rangle-|1\rangle}{\sqrt2}", r"\frac{1}{\sqrt{2}}|0\rangle + \frac{1}{\sqrt{2}}|1\rangle"),
        ("2z^*", "2z"),
        ("(fg)'", "f'g'"),
        (r"t \propto r^{3/2}", r"t \propto r^{5/2}"),
        (r"\frac{\partial U}{\partial x}", r"-\frac{\partial U}{\partial x}"),
        (r"2\hat{x} + 3\hat{y}", r"3\hat{i}+2\hat{j}"),
        ("Q^* = 10, P^* = 20", "P = 10, Q = 20"),
        (r"1 \sim 5", "1"),
    ],
)
def test_another_formula_is_not_accepted(answer, reference):
    assert not grade(answer, reference).correct


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"t \propto \sqrt{r^5}", r"t \propto r^{5/2}"),
        (r"R \sim \frac{1}{q_0}", r"R \sim 1/q_0"),
        (r"qE - \nabla V", r"-\nabla V + Eq"),
        (r"1 - \frac{x^2}{2} + \frac{x^4}{24} - \cdots", r"1-x^2/2+x^4/24+\ldots"),
        (r"3\hat{x} + 2\hat{y}", r"3\hat{i}+2\hat{j}"),
        (r"3\mathbf{e}_x + 2\mathbf{e}_y", "(3, 2)"),
        (r"E = \frac{Q}{r^2}, \quad r_1 < r < r_2", r"E = Q/r^2"),
        ("P(5,2)", "20"),
    ],
)
def test_a_match_that_rests_on_a_sign_we_do_not_compute_is_a_guess(answer, reference):
    verdict = grade(answer, reference)
    assert (verdict.status, verdict.correct) == ("undecided", True)


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        (r"t \propto 2r^2", r"t \propto r^2", ""),
        (r"1 + 2 + \cdots + n", r"\frac{n(n+1)}{2}", ""),
        (r"1 \le k \le n", r"k = 1, 2, \ldots, n", ""),
        (r"\frac{y}{x}", r"\frac{dy}{dx}", ""),
        (r"\text{The phase shifts are positive}", r"\delta > 0", ""),
        ("A^{-1}B^{-1}", "B^{-1}A^{-1}", "For matrices A and B, what is the inverse of AB?"),
    ],
)
def test_nothing_is_proved_about_what_we_cannot_compute(answer, reference, question):
    assert grade(answer, reference, question).status == "undecided"


def test_matrices_may_be_multiplied_out_in_their_order():
    assert grade("A(B + C)", "AB + AC", "Expand the product of these matrices.").status != "undecided"


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"m c^2 \approx 511 \, \text{keV}", r"E = m c^2 \approx 511 \, \text{keV}"),
        ("5400 s", r"5400 \, \text{s} \, \text{or} \, 1.5 \, \text{hours}"),
        ("T < 4 K", r"T < 4 \text{ K}"),
        ("t_2 - t_1 = 2.5 × 10^3 s", r"t_2 - t_1 = 2.5 \times 10^3 \, \mathrm{s}"),
        ("m_1 = 2.16 g of Ag; m_2 = 0.64 g of Cu", "2.16 g of Ag, 0.64 g of Cu"),
        ("the ε phase", "the epsilon phase"),
        ("((6V)/(abc))", r"\frac{6V}{abc}"),
        (r"300 \text{ photons cm}^{-3}", r"300 \text{ photons/cm}^3"),
    ],
)
def test_a_result_is_accepted_in_plainer_writing(answer, reference):
    assert grade(answer, reference).correct


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"300 \text{ photons/cm}^2", r"300 \text{ photons/cm}^3"),
        (r"a = 2.45 \, \text{m/s}^3", r"a = 2.45 \, \text{m/s}^2"),
        (r"m \ddot{x} - k m x \sin\alpha = 0", r"m \ddot{x} + k m x \sin\alpha = 0"),
        (r"\frac{1}{2} m", r"\frac{1}{2} m (\omega^2 r^2 + v^2)"),
    ],
)
def test_another_power_sign_or_factor_is_not_accepted(answer, reference):
    assert not grade(answer, reference).correct


@pytest.mark.parametrize(
    ("answer", "reference", "is_accepted"),
    [
        (r"\frac{kQ}{r^2}", r"\frac{Q}{4\pi\epsilon_0 r^2}", True),
        (r"\frac{kQ}{r}", r"\frac{Q}{4\pi\epsilon_0 r^2}", False),
        (r"\frac{h}{2\pi m v}", r"\frac{\hbar}{mv}", True),
        (r"\frac{h}{m v}", r"\frac{\hbar}{mv}", False),
        (r"1 + e^{-\beta E}", r"1 + e^{-\frac{E}{k_B T}}", True),
        (r"1 + e^{\beta E}", r"1 + e^{-\frac{E}{k_B T}}", False),
        (r"\gamma m c^2", r"\frac{mc^2}{\sqrt{1 - v^2/c^2}}", True),
        (r"\frac{1}{2\pi f C}", r"\frac{1}{\omega C}", True),
        (r"\frac{1}{f C}", r"\frac{1}{\omega C}", False),
        (r"\hbar\omega", r"h\nu", True),
        (r"\frac{E}{c}", r"E\sqrt{\mu_0\epsilon_0}", True),
    ],
)
def test_symbols_that_physics_defines_by_others_prove_nothing(answer, reference, is_accepted):
    verdict = grade(answer, reference)
    assert (verdict.status, verdict.correct) == ("undecided", is_accepted)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"2mg - 2mg\cos\theta", r"2mg(1 - \cos\theta)"),
        (r"E_n = \hbar\omega(n + \frac{1}{2}), \quad n = 0,1,2,\ldots", r"E_n = (n + \frac{1}{2}) \hbar \omega"),
        (r"\frac{n^2 h^2}{8mL^2}", r"E_n = \frac{n^2 \pi^2 \hbar^2}{2mL^2}, \quad n = 1, 2, 3, \dots"),
        (r"\frac{n^2}{L^2} \quad (n = 1, 2, 3, \ldots)", r"(n/L)^2"),
        (r"\sigma = \pi b^2 \frac{T - V}{T}, \quad V = \frac{Ze^2}{b}", r"\sigma = \pi b^2 (1 - V/T)"),
        (r"a \cos\theta \, \hat{r} - b \, \hat{\theta}", r"a \cos \theta \, e_r - b \, e_\theta"),
    ],
)
def test_factors_indices_definitions_and_unit_vectors_are_read(answer, reference):
    assert grade(answer, reference).correct


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("2mg", r"2mg(1 - \cos\theta)"),
        (r"3mg(\mu - 1)", r"3mg(\mu + 1)"),
        ("2mg(R/h)", "2mg(h/R)"),
        (r"\frac{n^2 \hbar^2}{8mL^2}, \quad n = 1, 2, 3, \dots", r"\frac{n^2 h^2}{8mL^2}"),
        (r"n h f, n = 2, 4, 6, \ldots", r"n h f, n = 1, 3, 5, \ldots"),
        (r"y = 2x, y = 3x", "y = 2x"),
        (r"a \cos\theta \, \hat{\theta} - b \, \hat{r}", r"a \cos \theta \, e_r - b \, e_\theta"),
    ],
)
def test_their_near_misses_are_rejected(answer, reference):
    assert not grade(answer, reference).correct


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("~1.41", r"\sqrt{2}", r"\sqrt{3}"),
        ("~ 4.5", "9:2", "9:4"),
        (r"\sqrt{2}", "approx. 1.414", "approx. 1.732"),
        ("4.3", "γ ≃ 4.3", "γ ≃ 3.4"),
        ("1.9", "z ~ 1.9", "z ~ 9.1"),
        ("1.9", r"z \cong 1.9", r"z \cong 9.1"),
        ("0.75", "→ 3/4", "→ 4/3"),
        ("(|00> + |11>)/sqrt(2)", r"\frac{\ket{00} + \ket{11}}{\sqrt{2}}", r"\frac{\ket{00} - \ket{11}}{\sqrt{2}}"),
        ("K^- meson", "a K⁻ meson", "a K⁺ meson"),
        ("beta minus decay", "β⁻ decay", "β⁺ decay"),
        ("H+ ions", "H⁺ ions", "H⁻ ions"),
    ],
)
def test_signs_as_they_are_typed(reference, right, wrong):
    scores = [am.grade(f"<answer>{each}</answer>", reference=reference).score for each in (right, wrong)]
    assert scores[0] > 0.5 > scores[1]
