"""The spellings of signs, constants, functions and Greek letters, in the LaTeX that `usual_latex` leaves."""


def table(spellings: str) -> dict[str, str]:
    """Each group is a canonical name followed by its other spellings."""
    groups = [group.split() for group in spellings.split(" ; ")]
    return {spelling: group[0] for group in groups for spelling in group}


SIGNS = table(
    r"+ ; - ; * \cdot \times \ast × · • ∗ ; / \div ÷ ; ^ ** ; _ ; ! ; % \% ; ° ; ' ′ \prime ; ± \pm +/- +- ; ∓ \mp ; "
    r"= == \equiv ≡ := \coloneqq \triangleq \propto ∝ ; ≈ \approx \simeq \cong \doteq \sim ∼ ; < \ll ≪ ; > \gg ≫ ; "
    r"≤ <= \le ⩽ ≦ \lesssim ≲ ; ≥ >= \ge ⩾ ≧ \gtrsim ≳ ; ≠ != \ne \not= ; ∈ \in ; ∉ \notin ; ∪ \cup \bigcup \cupdot ; "
    r"∩ \cap ; ∖ \setminus ; ( ; ) ; [ ; ] ; { ; } ; \{ ; \} ; ⟨ \langle ; ⟩ \rangle ; ⌊ \lfloor ; ⌋ \rfloor ; "
    r"⌈ \lceil ; ⌉ \rceil ; | \mid ∣ ; , ; : ∶ ; & ; \\ ; frac \frac ; binom \binom ; √ \sqrt ; ∛ ; "
    r"choose \choose ; over \over ; mod \mod \bmod ; pmod \pmod ; or \lor \vee ∨ 或 或者 ; and \land \wedge ∧ 且 和 ; "
    r"bar \overline \bar ; dot \dot ; ddot \ddot ; tilde \tilde ; sum \sum ∑ ; product \prod ∏ ; "
    r"∀ \forall ; ∃ \exists ; "
    r"mark \perp \parallel \odot \oplus \uparrow \downarrow \dagger ⊥ ∥ ⊙ ↑ ↓ †"
) | {";": ","}
CONSTANTS = table(r"pi \pi π ; inf \infty ∞ oo infinity ; empty \emptyset ∅ ; reals ℝ ; integers ℤ ; e ; i \imath")
FUNCTIONS = table(
    "sin ; cos ; tan tg ; cot ctg ; sec ; csc cosec ; sinh ; cosh ; tanh ; coth ; sech ; csch ; asin arcsin ; "
    "acos arccos ; atan arctan arctg ; acot arccot ; asinh arcsinh arsinh ; acosh arccosh arcosh ; "
    "atanh arctanh artanh ; exp ; ln ; log ; lg ; sqrt ; cbrt ; abs Abs ; floor ; ceil ceiling ; max Max ; min Min ; "
    "gcd ; lcm ; mod Mod ; factorial ; binomial comb nCr ; pow ; erf ; sign sgn ; gamma_function Gamma ; "
    "asec arcsec ; acsc arccsc ; cis"
)
GREEK = table(
    "alpha α ; beta β ; gamma γ ; delta δ ; epsilon varepsilon ε ϵ ; zeta ζ ; eta η ; theta vartheta θ ; kappa κ ; "
    "lambda λ ; mu μ µ ; nu ν ; xi ξ ; rho varrho ρ ; sigma σ ; tau τ ; phi varphi φ ϕ ; chi χ ; psi ψ ; omega ω ; "
    "Delta Δ ; Theta Θ ; Lambda Λ ; Xi Ξ ; Pi ; Upsilon ; Sigma ; Phi Φ ; Psi Ψ ; Omega Ω ; hbar ℏ ħ ; ell ℓ"
)
UNWEIGHED = table(r"∂ \partial ; ∇ \nabla ; … \dots ...")
"""Signs that are read as variables, though they are none."""
