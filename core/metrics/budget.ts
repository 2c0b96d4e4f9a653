import type { ReportProgress } from '../replay/trials/progress'

/** Bounds a search by counted steps, so that its answer is the same on every machine. */
export class Budget {
  private spent = 0

  constructor(
    private readonly steps: number,
    private readonly reportProgress: ReportProgress
  ) {}

  get exhausted(): boolean {
    return this.spent >= this.steps
  }

  get left(): number {
    return Math.max(0, this.steps - this.spent)
  }

  /** A further allowance, of a share of this one, for a side search that must not use this up. */
  part(share: number): Budget {
    return new Budget(share * this.steps, () => this.spend(0))
  }

  spend(steps: number): void {
    this.spent += steps
    this.reportProgress(this.exhausted ? 1 : this.spent / this.steps)
  }
}
