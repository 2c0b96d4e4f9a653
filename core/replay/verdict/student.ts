// Student's t distribution, for whole degrees of freedom.

/** P(T > t) for t ≥ 0, by the finite series of Abramowitz and Stegun 1964, 26.7.3 and 26.7.4. */
function tailBeyond(t: number, degrees: number): number {
  const angle = Math.atan(t / Math.sqrt(degrees))
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)]
  const odd = degrees % 2
  let [sum, term] = [0, odd ? cosine : 1]
  for (let power = odd; power <= degrees - 2; power += 2) {
    sum += term
    term *= (cosine * cosine * (power + 1)) / (power + 2)
  }
  return (1 - (odd ? (2 / Math.PI) * (angle + sine * sum) : sine * sum)) / 2
}

/** The t beyond which lies this chance, of at most a half. */
export function criticalValue(chance: number, degrees: number): number {
  let [low, high] = [0, Math.PI / 2]
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2
    if (tailBeyond(Math.tan(middle), degrees) > chance) low = middle
    else high = middle
  }
  return Math.tan(high)
}
