"""The spellings of signs, constants, functions and Greek letters."""


def _table(spellings: str) -> dict[str, str]:
    """Each group is a canonical name followed by its other spellings."""
    groups = [group.split() for group in spellings.split(" ; ")]
    return {spelling: group[0] for group in groups for spelling in group}


SIGNS = _table(
    r"+ ; - ; * \cdot \bullet \times \ast × · • ∗ ; / \div ÷ ; ^ ** ; _ "
    r"; ! ; % \% ; ° ; ' ′ \prime ; ± \pm +/- +- ; ∓ \mp ; "
    r"= == \equiv ≡ := \coloneqq \triangleq \propto ∝ ; ≈ \approx \thickapprox \simeq \cong \doteq \sim ∼ ; "
    r"< \lt ; > \gt ; ≤ <= \le \leq \leqslant \leqq ⩽ ≦ ; "
    r"≥ >= \ge \geq \geqslant \geqq ⩾ ≧ ; ≠ != \ne \neq \not= ; ∈ \in ; ∉ \notin ; ∪ \cup \bigcup \cupdot ; ∩ \cap ; "
    r"∖ \setminus \backslash \smallsetminus ; ( ; ) ; [ \lbrack ; ] \rbrack ; { ; } ; \{ \lbrace ; \} \rbrace ; "
    r"⟨ \langle ; ⟩ \rangle ; ⌊ \lfloor ; ⌋ \rfloor ; ⌈ \lceil ; ⌉ \rceil ; | \mid \vert \lvert \rvert ∣ ; "
    r", ; : \colon ∶ ; & ; \\ ; frac \frac \dfrac \tfrac \cfrac ; binom \binom \dbinom \tbinom ; √ \sqrt \surd ; ∛ ; "
    r"choose \choose ; over \over ; mod \mod \bmod ; pmod \pmod ; or \lor \vee ∨ 或 或者 ; and \land \wedge ∧ 且 和 ; "
    r"bar \overline \bar ; dot \dot ; ddot \ddot ; tilde \tilde \widetilde ; sum \sum ∑ ; product \prod ∏ ; "
    r"∀ \forall ; ∃ \exists ; "
    r"mark \perp \parallel \odot \oplus \uparrow \downarrow \dagger ⊥ ∥ ⊙ ↑ ↓ †"
) | {";": ","}
CONSTANTS = _table(
    r"pi \pi π ; inf \infty ∞ oo infinity ; empty \emptyset \varnothing ∅ ; reals ℝ ; integers ℤ ; e ; i \imath"
)
FUNCTIONS = _table(
    "sin ; cos ; tan tg ; cot ctg ; sec ; csc cosec ; sinh ; cosh ; tanh ; coth ; sech ; csch ; asin arcsin ; "
    "acos arccos ; atan arctan arctg ; acot arccot ; asinh arcsinh arsinh ; acosh arccosh arcosh ; "
    "atanh arctanh artanh ; exp ; ln ; log ; lg ; sqrt ; cbrt ; abs Abs ; floor ; ceil ceiling ; max Max ; min Min ; "
    "gcd ; lcm ; mod Mod ; factorial ; binomial comb nCr ; pow ; erf ; sign sgn ; gamma_function Gamma ; "
    "asec arcsec ; acsc arccsc ; cis"
)
GREEK = _table(
    "alpha α ; beta β ; gamma γ ; delta δ ; epsilon varepsilon ε ϵ ; zeta ζ ; eta η ; theta vartheta θ ; kappa κ ; "
    "lambda λ ; mu μ µ ; nu ν ; xi ξ ; rho varrho ρ ; sigma σ ; tau τ ; phi varphi φ ϕ ; chi χ ; psi ψ ; omega ω ; "
    "Delta Δ ; Theta Θ ; Lambda Λ ; Sigma ; Phi Φ ; Psi Ψ ; Omega Ω ; hbar ℏ ħ ; ell ℓ"
)
UNWEIGHED = _table(r"∂ \partial ; ∇ \nabla ; … \dots \cdots \ldots")
"""Signs that are read as variables, though they are none."""
